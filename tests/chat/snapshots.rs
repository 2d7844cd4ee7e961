//! Every screen in both languages, as the files in `snapshots/` keep it.
//!
//! After changing one, run `INSTA_UPDATE=always cargo test --test integration snapshots` and read the diff.

use alenkin::testing::{Message, Sender, WriteOptions};
use regex::Regex;

use crate::harness::*;

const DEALS: &[&str] = &["AS | 7D | 8C", "6S 9H | 6C AD | 7H KD"];

/// Plays a story, and collects the screens that it passes for one snapshot.
struct Recorder {
    env: TestEnv,
    group: i64,
    /// The first is the group's admin.
    people: [i64; 6],
    pages: String,
}

impl Recorder {
    async fn new(language: &str) -> Self {
        let mut env = TestEnv::with(dealing(DEALS), &[]).await;
        let (title, names) = match language {
            "ru" => ("Пятница", ["Аня", "Боря", "Вера", "Глеб", "Дина", "Егор"]),
            _ => ("Friday", ["Anya", "Boris", "Vera", "Gleb", "Dina", "Egor"]),
        };
        let mut people = [0; 6];
        for (person, name) in people.iter_mut().zip(names) {
            *person = env.person(name, language).await;
        }
        let group = env.group(title, people[0]).await;
        Self { env, group, people, pages: String::new() }
    }

    fn keep(&mut self, name: &str, message: Message) {
        let row = |row: &Vec<_>| {
            let labels = labels(&Message { buttons: vec![row.clone()], ..Message::default() });
            format!("\n[ {} ]", labels.join(" ] [ "))
        };
        let buttons: String = message.buttons.iter().map(row).collect();
        let photo = if message.photo.is_some() { "🖼\n" } else { "" };
        // An invitation's code is never seeded.
        let text = Regex::new("join_[0-9a-f]{32}").unwrap().replace(&message.markup, "join_CODE");
        self.pages += &format!("━━ {name}\n{photo}{}{buttons}\n\n", plain(&text));
    }

    fn last(&mut self, name: &str, chat: i64) {
        self.keep(name, self.env.last(chat));
    }

    fn table_and_hands(&mut self, name: &str, people: &[i64]) {
        self.keep(&format!("{name}: the table"), self.env.table(self.group));
        for &person in people {
            self.keep(&format!("{name}: a hand"), self.env.hand(person));
        }
    }

    async fn asks(&mut self, person: i64, chat: i64, text: &str) {
        self.env.says(person, chat, text).await;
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
        let message = self.env.newest(chat, |message| find(message).is_some());
        let answer = self.env.sends(person, &message, &find(&message).unwrap()).await;
        let start = start.trim_end_matches(':');
        if let Some(text) =
            answer.text.filter(|_| !start.starts_with("set") && !start.starts_with("choose"))
        {
            self.pages += &format!("━━ the answer to {start}\n{}\n\n", plain(&text));
        }
    }

    async fn moves(&mut self, count: usize) {
        for _ in 0..count {
            assert!(self.env.make_move(&self.people).await);
        }
    }
}

async fn guides(recorder: &mut Recorder) {
    let (group, [anya, ..]) = (recorder.group, recorder.people);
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
            recorder.asks(anya, chat, command).await;
        }
    }
    recorder.asks(anya, anya, "/forget").await;
    recorder.asks(anya, group, "/learn").await;
    recorder.asks(anya, anya, "?").await;
    let unnamed = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    for text in ["/settings", "/settings help"] {
        recorder.env.act(|world| world.write(anya, group, text, unnamed)).await;
        recorder.last(&format!("{text} from an anonymous admin"), group);
    }
}

async fn solo(recorder: &mut Recorder) {
    let anya = recorder.people[0];
    recorder.asks(anya, anya, "/new 2").await;
    recorder.keep("the short rules", recorder.env.messages(anya).swap_remove(1));
    recorder.taps(anya, anya, "solo").await;
    recorder.last("the rules against bots", anya);
    recorder.taps(anya, anya, "menu").await;
    recorder.last("the menu", anya);
    recorder.asks(anya, anya, "/new").await;
    recorder.env.says(anya, anya, "/settings").await;
    recorder.taps(anya, anya, "choose:forced_cards:on").await;
    recorder.moves(2).await;
    recorder.keep("a hand", recorder.env.hand(anya));
    recorder.taps(anya, anya, "hint").await;
    recorder.last("before the first hint", anya);
    for button in ["takehint", "hint"] {
        recorder.taps(anya, anya, button).await;
        recorder.moves(1).await;
    }
    recorder.env.play_out(&[anya]).await;
    recorder.last("the result", anya);
    recorder.taps(anya, anya, "review").await;
    recorder.last("the review", anya);
    recorder.asks(anya, anya, "/stats").await;
    recorder.env.says(anya, anya, "/new").await;
    while !recorder.env.last(anya).shows_key(&["your-forced"]) {
        recorder.moves(1).await;
    }
    recorder.last("a forced card", anya);
}

async fn lobbies(recorder: &mut Recorder) {
    let (group, [anya, borya, vera, gleb, dina, _]) = (recorder.group, recorder.people);
    recorder.asks(anya, group, "/new").await;
    recorder.last("a first seat", anya);
    recorder.asks(anya, group, "/new").await;
    recorder.asks(anya, group, "/stop").await;
    for start in ["playon", "unfold", "set:1:top:4", "set:1:sixes:wild"] {
        recorder.taps(anya, group, start).await;
    }
    recorder.keep("the settings", recorder.env.messages(group).swap_remove(1));
    recorder.taps(anya, group, "fold").await;
    recorder.env.act(|world| world.block_bot(borya, true)).await;
    recorder.env.says(borya, group, "/join").await;
    recorder.keep("a guest out of reach", recorder.env.messages(group).swap_remove(1));
    recorder.env.wait(HOUR).await;
    recorder.env.sit(group, &[vera, gleb], "/join").await;
    recorder.keep("a stale guest", recorder.env.messages(group).swap_remove(1));
    recorder.last("the question to them", anya);
    recorder.asks(anya, anya, "/games").await;
    recorder.taps(anya, anya, "sit").await;
    recorder.keep("a lobby after the deal", recorder.env.messages(group).swap_remove(1));
    recorder.asks(dina, group, "/join").await;
    recorder.taps(dina, group, "wait").await;
    recorder.env.act(|world| world.block_bot(borya, false)).await;
    recorder.asks(borya, group, "/new").await;
    recorder.last("an invitation", dina);
    recorder.asks(anya, anya, "/games").await;
    recorder.env.act(|world| world.mute_bot(group, anya, true)).await;
    recorder.last("a lobby that is cut off", borya);
    recorder.keep("a hand that is cut off", recorder.env.hand(vera));
    recorder.env.act(|world| world.mute_bot(group, anya, false)).await;
    recorder.env.wait(6.0 * HOUR).await;
    recorder.last("an idle lobby", group);
}

async fn live(recorder: &mut Recorder) {
    let (group, [anya, borya, vera, gleb, ..]) = (recorder.group, recorder.people);
    recorder.env.says(anya, group, "/new 3").await;
    for start in ["unfold", "set:1:sixes:wild", "set:1:must_trump:on", "set:1:fixed_dealer:on"] {
        recorder.taps(anya, group, start).await;
    }
    recorder.env.sit(group, &[borya, vera], "/join").await;
    recorder.moves(4).await;
    recorder.table_and_hands("bidding", &[borya]);
    recorder.keep("a finished round", recorder.env.messages(group).swap_remove(2));
    recorder.taps(borya, group, "cards").await;
    recorder.moves(2).await;
    recorder.asks(anya, anya, "6s").await;
    recorder.taps(anya, anya, "move:1:3:9H").await;
    recorder.env.idle(60.0, 10.0).await;
    recorder.table_and_hands("the warning", &[borya, vera]);
    recorder.taps(vera, vera, "more").await;
    recorder.table_and_hands("more time", &[]);
    recorder.env.idle(210.0, 30.0).await;
    recorder.keep("a missed turn", recorder.env.hand(borya));
    while !recorder.env.hand(borya).shows_key(&["stand-ins"]) {
        recorder.env.play_out(&[anya, vera]).await;
        recorder.env.wait(45.0).await;
    }
    recorder.table_and_hands("a stand-in", &[borya]);
    recorder.taps(borya, borya, "back").await;
    recorder.taps(vera, vera, "menu").await;
    recorder.last("the menu", vera);
    recorder.taps(vera, vera, "set:1:pace:relaxed").await;
    recorder.table_and_hands("a change of pace", &[]);
    recorder.taps(vera, vera, "menu").await;
    recorder.taps(vera, vera, "set:1:pace:live").await;
    recorder.taps(vera, vera, "menu").await;
    recorder.taps(vera, vera, "pause").await;
    recorder.last("a pause", group);
    recorder.table_and_hands("a pause", &[anya]);
    recorder.env.wait(24.0 * HOUR).await;
    recorder.last("a day's pause", group);
    recorder.taps(anya, group, "resume").await;
    recorder.last("the notice afterwards", group);
    recorder.asks(vera, group, "/leave").await;
    recorder.env.wait(1.0).await;
    recorder.last("the hand of someone who has left", vera);
    recorder.table_and_hands("a free seat", &[]);
    recorder.moves(3).await;
    recorder.taps(gleb, group, "takeover").await;
    recorder.env.act(|world| world.block_bot(borya, true)).await;
    recorder.last("someone out of reach", group);
    recorder.env.act(|world| world.block_bot(borya, false)).await;
    recorder.env.play_out(&recorder.people).await;
    recorder.last("the result", group);
    recorder.last("a last hand", anya);
    for command in ["/score", "/history", "/export", "/export csv", "/stats", "/top"] {
        recorder.asks(anya, group, command).await;
    }
    recorder.taps(anya, group, "page:top:rating").await;
    recorder.last("the rating", group);
    recorder.asks(anya, anya, "/top").await;
    recorder.env.says(anya, anya, "/score").await;
    recorder.taps(anya, anya, "page:round:1:3").await;
    recorder.last("a past round", anya);
}

async fn lesson(recorder: &mut Recorder) {
    let anya = recorder.people[0];
    recorder.asks(anya, anya, "/learn").await;
    // The advice is taken, but for the second bid and the last card.
    for (turn, choice) in [0, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 16]
        .into_iter()
        .zip("1 2 7H 1 7D 8C 0 6C 7S 1 AD 0".split(' '))
    {
        recorder.taps(anya, anya, &format!("move:1:{turn}:{choice}")).await;
        recorder.keep("the hand", recorder.env.messages(anya).swap_remove(1));
    }
    recorder.last("the end", anya);
    recorder.env.says(anya, anya, "/learn").await;
    recorder.asks(anya, anya, "/forget").await;
    recorder.asks(anya, anya, "/leave").await;
    recorder.taps(anya, anya, "forget").await;
}

async fn relaxed(recorder: &mut Recorder) {
    let (group, [anya, borya, vera, gleb, dina, egor]) = (recorder.group, recorder.people);
    recorder.env.says(anya, group, "/settings pace relaxed").await;
    recorder.env.sit(group, &[borya, vera, gleb], "/new").await;
    recorder.env.sit(group, &[dina, egor], "/new").await;
    recorder.asks(anya, group, "/stop").await;
    recorder.env.says(dina, group, "/stop").await;
    recorder.taps(dina, group, "close").await;
    recorder.last("a closed lobby", group);
    recorder.env.idle(24.0 * HOUR, 8.0 * HOUR).await;
    recorder.table_and_hands("a day's silence", &[vera]);
    recorder.taps(vera, vera, "handover").await;
    recorder.asks(vera, group, "/settings").await;
    recorder.taps(vera, group, "set:1:pace:live").await;
    recorder.last("a vote on the pace", group);
    recorder.env.act(|world| world.block_bot(gleb, true)).await;
    recorder.last("someone out of reach", group);
    recorder.asks(vera, group, "/stop").await;
    recorder.taps(vera, group, "stop").await;
    recorder.last("a vote to stop", group);
    recorder.keep("the vote in a hand", recorder.env.hand(borya));
    recorder.taps(borya, borya, "aye").await;
    recorder.last("a stopped match", group);
    recorder.last("its last hand", vera);
    for message in recorder.env.messages(group).into_iter().filter(|m| m.buttons.is_empty()) {
        recorder.keep("what stays in the group", message);
    }
}

async fn invitations(recorder: &mut Recorder) {
    let (group, [anya, borya, vera, gleb, dina, _]) = (recorder.group, recorder.people);
    recorder.asks(anya, group, "/invite").await;
    recorder.asks(anya, anya, "/invite 2").await;
    let start = invitation(&recorder.env.last(anya));
    recorder.taps(anya, anya, "unfold").await;
    recorder.last("its settings", anya);
    recorder.taps(anya, anya, "fold").await;
    recorder.env.says(dina, dina, &start).await;
    recorder.last("the link's answer", dina);
    recorder.taps(dina, dina, "join:").await;
    recorder.last("a guest's lobby", dina);
    recorder.last("the host's lobby", anya);
    recorder.asks(anya, anya, "/games").await;
    recorder.taps(anya, anya, "remove").await;
    recorder.last("someone who was removed", dina);
    recorder.env.says(dina, dina, &start).await;
    recorder.last("a link that no longer works", dina);
    recorder.env.accept(&start, &[borya, vera]).await;
    recorder.last("the first hand", borya);
    recorder.env.says(gleb, gleb, &start).await;
    recorder.last("the link to a full table", gleb);
    recorder.taps(gleb, gleb, "queue:").await;
    recorder.taps(vera, vera, "say:1:nice").await;
    recorder.last("table talk", borya);
    recorder.taps(borya, borya, "menu").await;
    recorder.taps(borya, borya, "fair").await;
    recorder.last("the fair deal", borya);
    recorder.env.play_out(&recorder.people).await;
    recorder.last("the result", anya);
    recorder.taps(borya, borya, "rematch").await;
    for person in [anya, borya, vera, gleb] {
        recorder.last("a rematch for four", person);
    }
    for person in [anya, borya, vera, gleb] {
        if recorder.env.last(person).shows_key(&["rematch-ask", "rematch-your-turn"]) {
            recorder.taps(person, person, "sit").await;
        }
    }
    recorder.env.play_out(&recorder.people).await;
    recorder.last("the result of a series", gleb);
    recorder.asks(gleb, gleb, "/history").await;
    recorder.env.sandbox.act(|world| world.has_inline_mode = true);
    let card = recorder.env.posts_card(dina, group).await;
    recorder.keep("a card", card.clone());
    recorder.env.sends(anya, &card, button_data(&card).next().unwrap()).await;
    recorder.keep("a card after a tap", recorder.env.message(group, card.id));
}

async fn rematch(recorder: &mut Recorder) {
    let (group, people @ [anya, borya, vera, ..]) = (recorder.group, recorder.people);
    recorder.env.sit(group, &people[..3], "/new 2").await;
    recorder.taps(vera, vera, "say:1:hurry").await;
    recorder.keep("table talk in the group", recorder.env.table(group));
    recorder.env.play_out(&people).await;
    recorder.taps(anya, group, "rematch").await;
    recorder.last("the lobby", group);
    recorder.last("whoever has asked", anya);
    recorder.last("whoever is asked", borya);
    recorder.taps(borya, borya, "sit").await;
    recorder.taps(vera, vera, "leave").await;
    recorder.last("whoever has declined", vera);
    recorder.last("the others", borya);
    recorder.taps(borya, borya, "begin").await;
    recorder.env.play_out(&people).await;
    recorder.last("the result", group);
}

async fn daily(recorder: &mut Recorder) {
    let (group, people @ [anya, borya, vera, gleb, ..]) = (recorder.group, recorder.people);
    recorder.env.sit(group, &people[..3], "/new 2").await;
    recorder.env.play_out(&people).await;
    recorder.asks(anya, group, "/daily").await;
    recorder.asks(anya, anya, "/daily").await;
    recorder.asks(anya, anya, "/hint").await;
    recorder.env.says(anya, anya, "/table").await;
    recorder.env.play_out(&people).await;
    recorder.last("the day's first result", anya);
    recorder.env.plays_daily(gleb, "0").await;
    recorder.env.plays_daily(borya, "1").await;
    recorder.last("a later result", borya);
    recorder.taps(borya, borya, "remind").await;
    recorder.taps(borya, borya, "page:daily").await;
    recorder.last("round by round", borya);
    recorder.asks(anya, group, "/daily").await;
    recorder.env.says(vera, vera, "/daily").await;
    recorder.env.wait(17.0 * HOUR).await;
    recorder.last("the reminder", borya);
    recorder.asks(vera, vera, "/daily").await;
    recorder.taps(vera, vera, "askstop").await;
    recorder.last("the question", vera);
    recorder.taps(vera, vera, "stop").await;
    recorder.last("stopped", vera);
    recorder.asks(vera, vera, "/review").await;
    recorder.asks(anya, anya, "/history").await;
}

async fn league(recorder: &mut Recorder) {
    let (group, people @ [anya, borya, ..]) = (recorder.group, recorder.people);
    for players in [&people[..3], &people[1..4]] {
        recorder.env.sit(group, players, "/new 2").await;
        recorder.env.play_out(&people).await;
    }
    // As if they had been full matches, with lower records.
    recorder.env.execute(
        "UPDATE standings SET points = 22 * points, tricks = 22 * tricks; UPDATE records SET value = 1",
    );
    recorder.asks(anya, group, "/top").await;
    recorder.taps(anya, group, "page:top:day").await;
    recorder.last("today", group);
    recorder.env.wait(30.0 * 24.0 * HOUR).await;
    recorder.env.sit(group, &people[..3], "/new 2").await;
    recorder.env.play_out(&people).await;
    recorder.last("a result with a record and a champion", group);
    recorder.env.says(anya, group, "/top").await;
    recorder.taps(anya, group, "page:honours").await;
    recorder.last("the honours", group);
    recorder.env.says(anya, anya, "/invite 2").await;
    recorder.env.accept(&invitation(&recorder.env.last(anya)), &people[1..3]).await;
    recorder.env.play_out(&people).await;
    recorder.asks(borya, borya, "/top").await;
    for (data, name) in [("page:top", "the friends' table"), ("page:player", "a friend")] {
        recorder.taps(borya, borya, data).await;
        recorder.last(name, borya);
    }
}

async fn troubles(recorder: &mut Recorder) {
    let (group, [anya, borya, ..]) = (recorder.group, recorder.people);
    recorder.env.says(borya, group, "/new").await;
    recorder.env.says(borya, group, "/begin").await;
    recorder.asks(anya, group, "/join").await;
    recorder.env.says(borya, borya, "/new").await;
    recorder.asks(borya, borya, "1").await;
    recorder.env.act(|world| world.block_bot(borya, true)).await;
    recorder.last("a deserted table", group);
    recorder.env.shut_down().await;
    recorder.env.execute("UPDATE matches SET deals = ''");
    recorder.env.restart().await;
    recorder.env.says(anya, group, "/table").await;
    let notice = recorder.env.newest(group, |message| message.shows_key(&["damaged"]));
    recorder.keep("a damaged match", notice);
}

async fn owner(recorder: &mut Recorder) {
    let (group, people @ [anya, borya, .., egor]) = (recorder.group, recorder.people);
    recorder.env.sit(group, &people[..3], "/new 2").await;
    recorder.env.play_out(&people).await;
    recorder.env.sit(group, &people[..3], "/new 2").await;
    recorder.env.restart_with(&[("ALENKIN_OWNER", &egor.to_string())]).await;
    let commands = [format!("/block {borya}"), format!("/block {group}")];
    for command in ["/help", "/usage 3", "/block", "/warn"] {
        recorder.asks(egor, egor, command).await;
    }
    recorder.last("the warning", group);
    for command in [&commands[0], &commands[1], "/unblock", &format!("/unblock {borya}")] {
        recorder.asks(egor, egor, command).await;
    }
    recorder.asks(anya, group, "/new").await;
    recorder.env.dependencies.free_space = free_space(120_000_000);
    recorder.env.shut_down().await;
    recorder.env.wait(24.0 * HOUR).await;
    recorder.env.restart().await;
    let folder = recorder.env.database_file().parent().unwrap().canonicalize().unwrap();
    for alert in recorder.env.messages(egor).into_iter().rev().take(2) {
        let markup = alert.markup.replace(folder.to_str().unwrap(), "/data");
        recorder.keep("an alert", Message { markup, ..alert });
    }
}

macro_rules! snapshot_tests {
    ($($story:ident),*) => {$(
        mod $story {
            #[tokio::test]
            async fn in_both_languages() {
                for language in ["ru", "en"] {
                    let mut recorder = super::Recorder::new(language).await;
                    super::$story(&mut recorder).await;
                    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                        insta::assert_snapshot!(format!("{}-{language}", stringify!($story)), recorder.pages);
                    });
                }
            }
        }
    )*};
}

snapshot_tests!(
    guides,
    solo,
    lobbies,
    live,
    relaxed,
    invitations,
    rematch,
    troubles,
    lesson,
    daily,
    league,
    owner
);
