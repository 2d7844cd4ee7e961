//! Every screen in both languages, as the files in `snapshots/` keep it.
//!
//! After changing one, run `INSTA_UPDATE=always cargo test --test chat snapshots` and read the diff.

use alenkin::testing::{Message, Sender, WriteOptions};

use crate::{cues::HOUR, stage::*};

const DEALS: &[&str] = &["AS | 7D | 8C", "6S 9H | 6C AD | 7H KD"];

struct Album {
    stage: Stage,
    group: i64,
    /// The first is the group's admin.
    people: [i64; 6],
    pages: String,
}

impl Album {
    async fn new(language: &str) -> Self {
        let mut stage = Stage::with(dealing(DEALS), &[]).await;
        let (title, names) = match language {
            "ru" => ("Пятница", ["Аня", "Боря", "Вера", "Глеб", "Дина", "Егор"]),
            _ => ("Friday", ["Anya", "Boris", "Vera", "Gleb", "Dina", "Egor"]),
        };
        let mut people = [0; 6];
        for (person, name) in people.iter_mut().zip(names) {
            *person = stage.person(name, language).await;
        }
        let group = stage.group(title, people[0]).await;
        Self { stage, group, people, pages: String::new() }
    }

    fn keep(&mut self, name: &str, message: Message) {
        let row = |row: &Vec<_>| {
            let labels = labels(&Message { buttons: vec![row.clone()], ..Message::default() });
            format!("\n[ {} ]", labels.join(" ] [ "))
        };
        let buttons: String = message.buttons.iter().map(row).collect();
        let photo = if message.photo.is_some() { "🖼\n" } else { "" };
        self.pages += &format!("━━ {name}\n{photo}{}{buttons}\n\n", plain(&message.markup));
    }

    fn last(&mut self, name: &str, chat: i64) {
        self.keep(name, self.stage.last(chat));
    }

    fn table_and_hands(&mut self, name: &str, people: &[i64]) {
        self.keep(&format!("{name}: the table"), self.stage.table(self.group));
        for &person in people {
            self.keep(&format!("{name}: a hand"), self.stage.hand(person));
        }
    }

    async fn asks(&mut self, person: i64, chat: i64, text: &str) {
        self.stage.says(person, chat, text).await;
        self.last(
            &format!("{text} in {}", if chat == person { "private" } else { "the group" }),
            chat,
        );
    }

    /// Taps the newest button whose data starts so.
    async fn taps(&mut self, person: i64, chat: i64, start: &str) {
        let find = |message: &Message| {
            let mut all = message.buttons.iter().flatten().filter_map(|b| b.data.clone());
            all.find(|data| data.starts_with(start))
        };
        let message = self.stage.newest(chat, |message| find(message).is_some());
        let answer = self.stage.sends(person, &message, &find(&message).unwrap()).await;
        if let Some(text) =
            answer.text.filter(|_| !start.starts_with("set") && !start.starts_with("choose"))
        {
            self.pages += &format!("━━ the answer to {start}\n{}\n\n", plain(&text));
        }
    }

    async fn moves(&mut self, count: usize) {
        for _ in 0..count {
            assert!(self.stage.one_moves(&self.people).await);
        }
    }
}

async fn guides(album: &mut Album) {
    let (group, [anya, ..]) = (album.group, album.people);
    for chat in [anya, group] {
        for command in [
            "/help",
            "/rules",
            "/history",
            "/table",
            "/games",
            "/settings",
            "/stats",
            "/top",
            "/privacy",
        ] {
            album.asks(anya, chat, command).await;
        }
    }
    album.asks(anya, anya, "/forget").await;
    album.asks(anya, group, "/learn").await;
    album.asks(anya, anya, "?").await;
    let unnamed = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    for text in ["/settings", "/settings help"] {
        album.stage.act(|world| world.write(anya, group, text, unnamed)).await;
        album.last(&format!("{text} from an anonymous admin"), group);
    }
}

async fn solo(album: &mut Album) {
    let anya = album.people[0];
    album.asks(anya, anya, "/new 2").await;
    album.keep("the short rules", album.stage.messages(anya).swap_remove(1));
    album.taps(anya, anya, "solo").await;
    album.last("the rules against bots", anya);
    album.taps(anya, anya, "menu").await;
    album.last("the menu", anya);
    album.asks(anya, anya, "/new").await;
    album.stage.says(anya, anya, "/settings").await;
    album.taps(anya, anya, "choose:forced_cards:on").await;
    album.moves(2).await;
    album.keep("a hand", album.stage.hand(anya));
    album.taps(anya, anya, "hint").await;
    album.last("before the first hint", anya);
    for button in ["takehint", "hint"] {
        album.taps(anya, anya, button).await;
        album.moves(1).await;
    }
    album.stage.play_out(&[anya]).await;
    album.last("the result", anya);
    album.taps(anya, anya, "review").await;
    album.last("the review", anya);
    album.asks(anya, anya, "/stats").await;
    album.stage.says(anya, anya, "/new").await;
    while !["сыграет сама", "play itself"]
        .iter()
        .any(|end| album.stage.last(anya).text.contains(end))
    {
        album.moves(1).await;
    }
    album.last("a forced card", anya);
}

async fn lobbies(album: &mut Album) {
    let (group, [anya, borya, vera, gleb, dina, _]) = (album.group, album.people);
    album.asks(anya, group, "/new").await;
    album.last("a first seat", anya);
    album.asks(anya, group, "/new").await;
    album.asks(anya, group, "/stop").await;
    for start in ["playon", "unfold", "set:1:top:4", "set:1:sixes:wild"] {
        album.taps(anya, group, start).await;
    }
    album.keep("the settings", album.stage.messages(group).swap_remove(1));
    album.taps(anya, group, "fold").await;
    album.stage.act(|world| world.block_bot(borya, true)).await;
    album.stage.says(borya, group, "/join").await;
    album.keep("a guest out of reach", album.stage.messages(group).swap_remove(1));
    album.stage.wait(HOUR).await;
    album.stage.sit(group, &[vera, gleb], "/join").await;
    album.keep("a stale guest", album.stage.messages(group).swap_remove(1));
    album.last("the question to them", anya);
    album.asks(anya, anya, "/games").await;
    album.taps(anya, anya, "sit").await;
    album.keep("a lobby after the deal", album.stage.messages(group).swap_remove(1));
    album.asks(dina, group, "/join").await;
    album.taps(dina, group, "wait").await;
    album.stage.act(|world| world.block_bot(borya, false)).await;
    album.asks(borya, group, "/new").await;
    album.last("an invitation", dina);
    album.asks(anya, anya, "/games").await;
    album.stage.act(|world| world.mute_bot(group, anya, true)).await;
    album.last("a lobby that is cut off", borya);
    album.keep("a hand that is cut off", album.stage.hand(vera));
    album.stage.act(|world| world.mute_bot(group, anya, false)).await;
    album.stage.wait(6.0 * HOUR).await;
    album.last("an idle lobby", group);
}

async fn live(album: &mut Album) {
    let (group, [anya, borya, vera, gleb, ..]) = (album.group, album.people);
    album.stage.says(anya, group, "/new 3").await;
    for start in ["unfold", "set:1:sixes:wild", "set:1:must_trump:on", "set:1:fixed_dealer:on"] {
        album.taps(anya, group, start).await;
    }
    album.stage.sit(group, &[borya, vera], "/join").await;
    album.moves(4).await;
    album.table_and_hands("bidding", &[borya]);
    album.keep("a finished round", album.stage.messages(group).swap_remove(2));
    album.taps(borya, group, "cards").await;
    album.moves(2).await;
    album.asks(anya, anya, "6s").await;
    album.taps(anya, anya, "move:1:3:9H").await;
    album.stage.idle(60.0, 20.0).await;
    album.table_and_hands("the warning", &[borya, vera]);
    album.taps(vera, vera, "more").await;
    album.table_and_hands("more time", &[]);
    album.stage.idle(210.0, 30.0).await;
    album.keep("a missed turn", album.stage.hand(borya));
    while !album.stage.hand(borya).text.contains('🤖') {
        album.stage.play_out(&[anya, vera]).await;
        album.stage.wait(45.0).await;
    }
    album.table_and_hands("a stand-in", &[borya]);
    album.taps(borya, borya, "back").await;
    album.taps(vera, vera, "menu").await;
    album.last("the menu", vera);
    album.taps(vera, vera, "set:1:pace:relaxed").await;
    album.table_and_hands("a change of pace", &[]);
    album.taps(vera, vera, "menu").await;
    album.taps(vera, vera, "set:1:pace:live").await;
    album.taps(vera, vera, "menu").await;
    album.taps(vera, vera, "pause").await;
    album.last("a pause", group);
    album.table_and_hands("a pause", &[anya]);
    album.stage.wait(24.0 * HOUR).await;
    album.last("a day's pause", group);
    album.taps(anya, group, "resume").await;
    album.last("the notice afterwards", group);
    album.asks(vera, group, "/leave").await;
    album.stage.wait(1.0).await;
    album.last("the hand of someone who has left", vera);
    album.table_and_hands("a free seat", &[]);
    album.moves(3).await;
    album.taps(gleb, group, "takeover").await;
    album.stage.act(|world| world.block_bot(borya, true)).await;
    album.last("someone out of reach", group);
    album.stage.act(|world| world.block_bot(borya, false)).await;
    album.stage.play_out(&album.people).await;
    album.last("the result", group);
    album.last("a last hand", anya);
    for command in ["/score", "/history", "/export", "/export csv", "/stats", "/top"] {
        album.asks(anya, group, command).await;
    }
    album.taps(anya, group, "page:top:rating").await;
    album.last("the rating", group);
    album.asks(anya, anya, "/top").await;
    album.stage.says(anya, anya, "/score").await;
    album.taps(anya, anya, "page:round:1:3").await;
    album.last("a past round", anya);
}

async fn lesson(album: &mut Album) {
    let anya = album.people[0];
    album.asks(anya, anya, "/learn").await;
    // The advice is taken, but for the second bid and the last card.
    for (turn, choice) in [0, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 16]
        .into_iter()
        .zip("1 2 7H 1 7D 8C 0 6C 7S 1 AD 0".split(' '))
    {
        album.taps(anya, anya, &format!("move:1:{turn}:{choice}")).await;
        album.keep("the hand", album.stage.messages(anya).swap_remove(1));
    }
    album.last("the end", anya);
    album.stage.says(anya, anya, "/learn").await;
    album.asks(anya, anya, "/forget").await;
    album.asks(anya, anya, "/leave").await;
    album.taps(anya, anya, "forget").await;
}

async fn relaxed(album: &mut Album) {
    let (group, [anya, borya, vera, gleb, dina, egor]) = (album.group, album.people);
    album.stage.says(anya, group, "/settings pace relaxed").await;
    album.stage.sit(group, &[borya, vera, gleb], "/new").await;
    album.stage.sit(group, &[dina, egor], "/new").await;
    album.asks(anya, group, "/stop").await;
    album.stage.says(dina, group, "/stop").await;
    album.taps(dina, group, "close").await;
    album.last("a closed lobby", group);
    album.stage.idle(24.0 * HOUR, 8.0 * HOUR).await;
    album.table_and_hands("a day's silence", &[vera]);
    album.taps(vera, vera, "handover").await;
    album.asks(vera, group, "/settings").await;
    album.taps(vera, group, "set:1:pace:live").await;
    album.last("a vote on the pace", group);
    album.stage.act(|world| world.block_bot(gleb, true)).await;
    album.last("someone out of reach", group);
    album.asks(vera, group, "/stop").await;
    album.taps(vera, group, "stop").await;
    album.last("a vote to stop", group);
    album.keep("the vote in a hand", album.stage.hand(borya));
    album.taps(borya, borya, "aye").await;
    album.last("a stopped match", group);
    album.last("its last hand", vera);
    for message in album.stage.messages(group).into_iter().filter(|m| m.buttons.is_empty()) {
        album.keep("what stays in the group", message);
    }
}

async fn troubles(album: &mut Album) {
    let (group, [anya, borya, ..]) = (album.group, album.people);
    album.stage.says(borya, group, "/new").await;
    album.stage.says(borya, group, "/begin").await;
    album.asks(anya, group, "/join").await;
    album.stage.says(borya, borya, "/new").await;
    album.asks(borya, borya, "1").await;
    album.stage.act(|world| world.block_bot(borya, true)).await;
    album.last("a deserted table", group);
    album.stage.shut_down().await;
    album.stage.execute("UPDATE matches SET deals = ''");
    album.stage.restart().await;
    album.stage.says(anya, group, "/table").await;
    let notice = album.stage.newest(group, |message| message.text.starts_with('⚠'));
    album.keep("a damaged match", notice);
}

macro_rules! albums {
    ($($story:ident),*) => {$(
        mod $story {
            #[tokio::test]
            async fn in_both_languages() {
                for language in ["ru", "en"] {
                    let mut album = super::Album::new(language).await;
                    super::$story(&mut album).await;
                    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                        insta::assert_snapshot!(format!("{}-{language}", stringify!($story)), album.pages);
                    });
                }
            }
        }
    )*};
}

albums!(guides, solo, lobbies, live, relaxed, troubles, lesson);
