//! The deal of the day: the same cards for all, one try each, and who may see what of it.

use alenkin::testing::Message;
use sqlx::query_scalar;

use crate::harness::*;

const DAY: f64 = 24.0 * HOUR;
const TODAY: &str = "20260306";

impl TestEnv {
    /// Plays the deal of the day out, and returns its result. The first bid is `bid`, and the rest depend on
    /// the hands alone.
    pub async fn plays_daily(&mut self, person: i64, bid: &str) -> Message {
        self.says(person, person, "/daily").await;
        self.play(&[(person, bid)]).await;
        while let Some(hand) = Some(self.last(person)).filter(|hand| hand.asks_for_move()) {
            let first = hand.buttons.iter().flatten().find(|button| is_legal(button)).unwrap();
            self.sends(person, &hand, first.data.as_ref().unwrap()).await;
        }
        self.last(person)
    }

    fn dailies(&self) -> i64 {
        self.count("SELECT count(*) FROM matches WHERE kind = 'daily'")
    }

    fn column(&self, query: &'static str) -> Vec<String> {
        self.sql(async |db| query_scalar(query).fetch_all(db).await)
    }

    fn daily_total(&self, person: i64) -> i64 {
        let total = query_scalar(
            "SELECT total FROM daily_entries JOIN people ON id = person_id WHERE telegram_id = ?
             ORDER BY day DESC",
        );
        self.sql(async |db| total.bind(person).fetch_one(db).await)
    }

    async fn stops(&mut self, person: i64) {
        assert_shows(&self.asks(person, person, "/stop").await, ru!("daily-if-stopped"));
        self.taps(person, person, ru!("button-stop")).await;
    }
}

#[tokio::test]
async fn everybody_gets_one_days_cards_and_the_same_play_meets_the_same_answers() {
    let mut env = TestEnv::new().await;
    env.dependencies.choose_move = None;
    env.restart().await;
    let (_, [anya, borya, vera]) = env.friends().await;
    env.plays_daily(anya, "1").await;
    // Neither the bot's own seed nor other searches have a part in it.
    env.dependencies.seed = 77;
    env.restart().await;
    env.says(vera, vera, "/new 2").await;
    env.play_out(&[vera]).await;
    env.plays_daily(borya, "1").await;
    env.wait(DAY).await;
    env.plays_daily(vera, "1").await;
    let played = env.column(
        "SELECT deals || first_dealer || (SELECT group_concat(choice ORDER BY number) FROM moves
                                          WHERE match_id = matches.id)
         FROM matches WHERE kind = 'daily' AND status = 'finished' ORDER BY id",
    );
    assert!(played[0] == played[1] && played[0][..200] != played[2][..200]);
    // No day's cards exist before it is asked for.
    assert_eq!(env.count("SELECT count(*) FROM daily_deals"), 2);
}

#[tokio::test]
async fn the_day_turns_in_the_bots_time_zone() {
    let mut env = TestEnv::with(seeded(), &[("ALENKIN_TIMEZONE", "Europe/Moscow")]).await;
    let anya = env.person("Аня", "ru").await;
    env.plays_daily(anya, "0").await;
    env.wait(1.4 * HOUR).await;
    assert_shows(&env.asks(anya, anya, "/daily").await, ru!("daily-streak", days = 1));
    env.wait(0.2 * HOUR).await;
    let hand = env.asks(anya, anya, "/daily").await;
    assert!(hand.asks_for_move() && hand.shows(ru!("daily-name", date = RU.day("2026-03-07"))));
}

#[tokio::test]
async fn it_stands_beside_a_solo_game_and_has_no_hints_settings_or_rematch() {
    let mut env = TestEnv::new().await;
    let anya = env.briefed_person("Аня", "ru").await;
    let hand = env.asks(anya, anya, "/daily").await;
    assert!(hand.shows(ru!("daily-about")) && button(&hand, ru!("button-hint")).is_none());
    assert_shows(&env.asks(anya, anya, "/hint").await, ru!("refused-no-hints-today"));
    for data in ["hint:1", "takehint:1", "set:1:level:easy", "set:1:top:1", "restart:1:4"] {
        assert!(env.sends(anya, &hand, data).await.text.is_some(), "{data}");
    }
    env.says(anya, anya, "/new 2").await;
    env.sends(anya, &hand, "choose:level:easy").await;
    env.sends(anya, &hand, "move:2:0:0").await;
    let solo = "SELECT count(*) FROM moves WHERE match_id = 2";
    let before = env.count(solo);
    env.restart().await;
    // `/hint` is about the hand that was sent last.
    env.says(anya, anya, "/daily").await;
    assert_shows(&env.asks(anya, anya, "/hint").await, ru!("refused-no-hints-today"));
    env.plays_daily(anya, "0").await;
    assert!(before > 0 && env.count(solo) == before);
    assert_eq!(
        env.column(
            "SELECT concat_ws(' ', status, level, hinted) FROM matches JOIN tables USING (id)"
        ),
        ["finished expert 0", "playing easy 0"]
    );
    env.sends(anya, &hand, "rematch:1").await;
    assert_eq!(env.count("SELECT count(*) FROM tables"), 2);
}

#[tokio::test]
async fn no_stop_restart_or_erasure_gives_a_second_try() {
    let mut env = TestEnv::new().await;
    let (_, people @ [anya, borya, vera]) = env.friends().await;
    env.says(anya, anya, "/daily").await;
    env.stops(anya).await;
    env.says(borya, borya, "/daily").await;
    env.forget(borya).await;
    env.plays_daily(vera, "0").await;
    for _ in 0..2 {
        env.forget(vera).await;
        env.says(vera, vera, "/start").await;
    }
    env.crash().await;
    env.restart().await;
    for person in people {
        assert_shows(&env.asks(person, person, "/daily").await, ru!("refused-daily-tried"));
    }
    assert_eq!((env.dailies(), env.count("SELECT count(*) FROM erased_entries")), (1, 2));
    env.wait(DAY).await;
    assert_eq!(env.count("SELECT count(*) FROM erased_entries"), 0);
    for person in people {
        env.says(person, person, "/daily").await;
    }
    assert_eq!(env.dailies(), 4);
}

#[tokio::test]
async fn whoever_has_not_finished_is_shown_no_card_and_no_bid() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.plays_daily(anya, "1").await;
    for person in [borya, vera] {
        env.says(person, person, "/daily").await;
        env.play(&[(person, "0")]).await;
    }
    env.stops(vera).await;
    assert!(button(&env.last(vera), ru!("button-export")).is_none());
    let result = [format!("page:daily:{TODAY}"), format!("page:daily:{TODAY}:rounds")];
    for (person, chat) in [(borya, borya), (vera, vera), (anya, group)] {
        let tables = (2..=4).flat_map(|id| {
            ["export:{}", "review:{}", "page:round:{}:1"]
                .map(|data| data.replace("{}", &id.to_string()))
        });
        for data in tables.chain(result[usize::from(chat == group)..].iter().cloned()) {
            let before = env.writes(chat).len();
            let toast = env.sends(person, &env.last(chat), &data).await.text;
            assert!(toast.is_some() && env.writes(chat).len() == before, "{data}");
        }
    }
    assert_shows(&env.asks(vera, vera, "/review").await, ru!("refused-daily-unfinished"));
    env.sends(vera, &env.last(vera), "score:4").await;
    assert_eq!(labels(&env.last(vera)), [ru!("button-fair-deal")]);
    // Someone with no other match would be sent the stopped one.
    let gleb = env.person("Глеб", "ru").await;
    env.says(gleb, gleb, "/daily").await;
    env.stops(gleb).await;
    env.wait(DAY).await;
    assert_shows(&env.asks(gleb, gleb, "/export").await, ru!("refused-daily-unfinished"));
    assert_eq!(replayed(&env.asks(anya, anya, "/export").await).1.rounds.len(), 8);
}

#[tokio::test]
async fn the_result_names_the_expert_and_friends_and_only_counts_strangers() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, _]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    // Sharing a group is not playing together.
    let gleb = env.person("Глеб", "ru").await;
    env.says(gleb, group, "/daily").await;
    assert_shows(&env.plays_daily(gleb, "1").await, ru!("daily-alone"));
    env.plays_daily(borya, "1").await;
    let result = env.plays_daily(anya, "0").await;
    let [own, other] = [anya, borya].map(|person| env.daily_total(person));
    let expert = env.count("SELECT sum(value ->> 'points') FROM daily_deals, json_each(expert)");
    assert!(own > other && expert > 0);
    for (name, total) in [(ru!("you"), own), ("Боря", other), (ru!("daily-expert-seated"), expert)]
    {
        assert_shows(&result, &format!("{name} — {total}\n"));
    }
    assert_shows(
        &result,
        lines([ru!("daily-place", place = 1, entrants = 3), ru!("daily-percentile", share = 100)]),
    );
    assert_shows(&env.asks(borya, borya, "/daily").await, ru!("daily-percentile", share = 0));

    env.taps(anya, anya, ru!("button-daily-rounds")).await;
    let first_round = env.last(anya).text.split("\n\n").nth(1).unwrap().to_owned();
    // Her bid of none scores 5, and their bid of one scores nothing.
    let gain = ru!("daily-gain", points = 5);
    assert!(first_round.shows(dotted([RU.tricks("Боря", 0, 1), gain])), "{first_round}");
    assert!(first_round.shows(ru!("daily-bids", bids = "1 (67%), 0 (33%)")));
    assert!(!env.transcript(anya).contains("Глеб") && !result.text.contains("Глеб"));
    assert!(!env.asks(gleb, gleb, "/daily").await.text.contains("Боря"));

    let shared = button(&result, ru!("button-daily-share")).unwrap().url.unwrap();
    let shared = url::Url::parse(&shared).unwrap();
    let [(_, link), (_, words)] = &Vec::from_iter(shared.query_pairs())[..] else { panic!() };
    let marks = result.text.lines().nth(1).unwrap();
    assert_eq!(marks.matches(['🟩', '🟥']).count(), 8);
    assert_eq!(words, lines([ru!("daily-share", date = RU.day("2026-03-06")), marks]));
    let dina = env.stranger("Дина", "ru");
    env.says(dina, dina, &start_command(link)).await;
    assert!(env.last(dina).asks_for_move());

    // What an erased person has played is no part of any figure.
    env.forget(borya).await;
    assert_shows(
        &env.asks(anya, anya, "/daily").await,
        ru!("daily-place", place = 1, entrants = 2),
    );
    assert_eq!(env.count("SELECT sum(entrants) FROM daily_bids"), 2 * 8);
}

#[tokio::test]
async fn a_group_sees_the_totals_of_its_own_players() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    assert_shows(&env.asks(anya, group, "/daily").await, ru!("daily-nobody"));
    let link = env.taps(borya, group, ru!("button-daily-play")).await.url.unwrap();
    env.says(borya, borya, &start_command(&link)).await;
    assert_eq!(env.dailies(), 1);
    for (person, bid) in [(anya, "0"), (borya, "1"), (vera, "0")] {
        env.plays_daily(person, bid).await;
    }
    let [first, second] = [borya, anya].map(|person| env.daily_total(person));
    let standings = format!("\n\n🥇 Боря — {first}\n🥈 Аня — {second}\n\n");
    assert_shows(&env.asks(anya, group, "/daily").await, &standings);
    env.wait(DAY).await;
    assert_shows(&env.asks(anya, group, "/daily").await, ru!("daily-nobody"));
    env.taps(anya, group, ru!("button-yesterday")).await;
    assert_shows(&env.last(group), &standings);
    env.act(|world| world.leave_group(borya, group, borya)).await;
    env.taps(anya, group, ticked(ru!("button-yesterday"))).await;
    assert!(!env.last(group).text.contains("Боря"));
}

#[tokio::test]
async fn it_can_be_finished_on_a_later_day_and_days_in_a_row_are_counted() {
    let mut env = TestEnv::new().await;
    let anya = env.person("Аня", "ru").await;
    env.says(anya, anya, "/daily").await;
    env.wait(DAY).await;
    assert_shows(&env.asks(anya, anya, "/daily").await, ru!("daily-earlier"));
    env.taps(anya, anya, ru!("button-go-on")).await;
    env.play_out(&[anya]).await;
    assert_shows(&env.last(anya), ru!("daily-name", date = RU.day("2026-03-06")));
    for (wait, days) in [(0.0, 2), (DAY, 3), (2.0 * DAY, 1)] {
        env.wait(wait).await;
        assert_shows(&env.plays_daily(anya, "0").await, ru!("daily-streak", days = days));
    }
}

#[tokio::test]
async fn only_those_who_ask_are_reminded_once_a_day_unless_they_have_played() {
    let mut env = TestEnv::new().await;
    let (_, people @ [anya, borya, _]) = env.friends().await;
    for person in people {
        env.plays_daily(person, "0").await;
    }
    for person in [anya, borya] {
        let toast = env.toast(person, person, ru!("button-remind")).await;
        assert_eq!(toast, ru!("notice-reminder-on"));
    }
    let reminders =
        |env: &TestEnv| people.map(|one| env.transcript(one).times_shown(ru!("daily-reminder")));
    env.idle(16.0 * HOUR, HOUR).await;
    env.says(borya, borya, "/daily").await;
    assert_eq!(reminders(&env), [0; 3]);
    env.wait(HOUR).await;
    env.restart().await;
    env.idle(3.0 * HOUR, HOUR).await;
    assert_eq!(reminders(&env), [1, 0, 0]);
    assert_shows(&env.last(anya), ru!("daily-streak", days = 1));
    for data in ["remind:false", "choose:reminder:on"] {
        env.sends(anya, &env.newest(anya, |it| it.shows(ru!("daily-streak", ..))), data).await;
    }
    env.wait(60.0).await;
    assert_eq!(reminders(&env), [1, 0, 0]);
    env.taps(anya, anya, ru!("button-no-reminders")).await;
    env.wait(DAY).await;
    assert_eq!(reminders(&env), [1, 1, 0]);
    env.forget(borya).await;
    assert_eq!(env.count("SELECT count(*) FROM reminders"), 0);
}
