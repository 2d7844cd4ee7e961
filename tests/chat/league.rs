//! The leagues: what a result says of them, champions and records, and the table of friends by invitation.

use sqlx::{AssertSqlSafe, query_scalar};

use crate::harness::*;

const DAY: f64 = 24.0 * HOUR;
const LEAGUE_TABLES: [&str; 5] =
    ["standings", "ratings", "rating_history", "records", "league_news"];

fn change(name: &str, rating: u16, gain: &str, place: &str) -> &'static str {
    ru!("news-change", name = name, rating = rating, gain = gain, place = place)
}

impl TestEnv {
    /// Has each two-round match so far weigh as much as a full one, which would take 400 taps.
    fn lengthen_matches(&self) {
        self.execute("UPDATE standings SET points = 66 * points, tricks = 66 * tricks");
    }

    /// As [`TestEnv::quick_match`], by invitation.
    async fn quick_match_by_invitation(&mut self, [first, second, third]: [i64; 3]) {
        self.says(first, first, "/invite 1").await;
        let start = invitation(&self.last(first));
        self.accept(&start, &[second, third]).await;
        self.play(&[(first, "1"), (second, "0"), (third, "1")]).await;
        self.play(&[(second, "0"), (third, "1"), (first, "1")]).await;
    }

    /// Every row of every league, and of the stats that they keep.
    fn leagues(&self) -> Vec<String> {
        let rows = |table: &str| {
            let columns = format!("SELECT group_concat(name) FROM pragma_table_info('{table}')");
            self.sql(async |db| {
                let columns: String =
                    query_scalar(AssertSqlSafe(columns)).fetch_one(&mut *db).await?;
                let rows =
                    format!("SELECT json_array('{table}', {columns}) FROM {table} ORDER BY 1");
                query_scalar::<_, String>(AssertSqlSafe(rows)).fetch_all(db).await
            })
        };
        LEAGUE_TABLES.into_iter().chain(["figures", "meetings"]).flat_map(rows).collect()
    }
}

#[tokio::test]
async fn a_result_shows_each_change_in_rating_and_place() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, [anya, borya, vera]) = env.friends().await;
    env.quick_match(group, [anya, borya, vera]).await;
    assert_shows(
        &env.last(group),
        lines([
            ru!("news-changes"),
            change("Аня", 1501, "+1", "1"),
            change("Боря", 1500, "±0", "2"),
            change("Вера", 1499, "−1", "3"),
        ]),
    );
    env.quick_match(group, [borya, vera, anya]).await;
    assert_shows(
        &env.last(group),
        lines([
            change("Боря", 1501, "+1", "2 → 1"),
            change("Вера", 1499, "±0", "3"),
            change("Аня", 1500, "−1", "1 → 2"),
        ]),
    );
    env.says(anya, group, "/top").await;
    env.taps(vera, group, "👤 Боря").await;
    assert_shows(
        &env.last(group),
        lines([
            ru!("stats-title-group", name = "Боря"),
            ru!("stats-people"),
            ru!("top-own-provisional", rating = 1501),
        ]),
    );
    env.taps(vera, group, ru!("button-to-top")).await;
    assert_shows(&env.last(group), RU.board_row("1. Боря", "50,7", 2));
}

#[tokio::test]
async fn a_months_champion_is_announced_once_with_the_next_result_and_kept() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    let gleb = env.person("Глеб", "ru").await;
    env.quick_match(group, [borya, anya, vera]).await;
    env.quick_match(group, [gleb, borya, anya]).await;
    env.lengthen_matches();
    // Глеб has the best score, but only one match.
    assert_eq!(
        env.board(anya, group, ticked(RU.month(3))).await[..4],
        [
            RU.board_row("🥇 Боря", "66,7", 2),
            RU.board_row("🥈 Аня", "33,3", 2),
            ru!("top-unqualified"),
            RU.board_row("3. Глеб", "75,0", 1)
        ]
    );
    assert_eq!(env.board(anya, group, ru!("button-honours")).await[0], ru!("top-records"));
    assert_shows(&env.last(group), ru!("top-no-champions"));

    let before = env.writes(group).len();
    env.wait(60.0 * DAY).await;
    assert_eq!(env.writes(group).len(), before);
    // Even a match against bots has a result.
    env.says(anya, group, "/new 1").await;
    env.says(anya, group, "/begin").await;
    env.play_out(&[anya]).await;
    let march = format!("{} 2026", RU.month(3));
    assert_shows(&env.last(group), &format!("{}\n{march} — Боря", ru!("news-champion")));
    env.quick_match(group, people).await;
    assert!(!env.last(group).shows(ru!("news-champion")));
    // Nobody qualifies in May.
    env.wait(30.0 * DAY).await;
    env.quick_match(group, people).await;
    assert!(!env.last(group).shows(ru!("news-champion")));
    env.board(anya, group, ru!("button-honours")).await;
    assert_shows(&env.last(group), &format!("{}\n{march}: Боря — 66,7\n\n", ru!("top-champions")));
}

#[tokio::test]
async fn a_result_says_when_a_record_falls_and_not_when_it_is_set_or_equalled() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.sit(group, &people, "/new 1").await;
    env.play(&[anya, borya, vera, borya, vera, anya].map(|person| (person, "0"))).await;
    assert!(!env.last(group).shows(ru!("news-records")));
    env.quick_match(group, [vera, anya, borya]).await;
    let feat = ru!("record-total", rounds = RU.rounds(2));
    let fallen = ru!("news-record", feat = feat, name = "Вера", value = 40, old = 20);
    assert_shows(&env.last(group), lines([ru!("news-records"), fallen]));
    env.quick_match(group, people).await;
    assert!(!env.last(group).shows(ru!("news-records")));
    assert_eq!(
        env.board(anya, group, ru!("button-honours")).await[1..],
        [(ru!("record-bid"), "1 — Вера"), (ru!("record-run"), "2 — Боря"), (feat, "40 — Вера")]
            .map(|(feat, holder)| format!("{feat}: {holder}"))
    );
}

#[tokio::test]
async fn friends_by_invitation_have_a_table_of_the_matches_that_they_shared() {
    let mut env = TestEnv::for_quick_matches().await;
    let (_, people @ [anya, borya, vera]) = env.friends().await;
    let [gleb, dina] = [env.person("Глеб", "ru").await, env.person("Дина", "ru").await];
    env.quick_match_by_invitation(people).await;
    for person in people {
        assert_shows(&env.last(person), change("Аня", 1501, "+1", "1"));
    }
    env.quick_match_by_invitation([gleb, dina, anya]).await;
    let shared = [("1. Аня", "50,7"), ("2. Боря", "50,0"), ("3. Вера", "49,3")];
    for person in [borya, vera] {
        assert_eq!(
            env.board(person, person, ru!("button-friends-top")).await[1..],
            shared.map(|(who, score)| RU.board_row(who, score, 1))
        );
    }
    assert_eq!(env.board(anya, anya, ru!("button-friends-top")).await.len(), 1 + 5);
    env.taps(borya, borya, "👤 Аня").await;
    let figures = env.last(borya);
    assert!(
        figures.shows(ru!("stats-wins", wins = 1, share = 100)) && !figures.text.contains("Глеб")
    );
    let toast = env.sends(borya, &figures, "page:player:4").await.text.unwrap();
    assert!(toast.shows(ru!("notice-unknown-button")));

    env.forget(anya).await;
    for table in LEAGUE_TABLES {
        let own = format!("SELECT count(*) FROM {table} WHERE league = -1");
        assert_eq!(env.count(AssertSqlSafe(own)), 0, "{table}");
    }
    assert_eq!(
        env.count(
            "SELECT count(*) FROM figures FULL JOIN meetings USING (chat_id) WHERE chat_id = -1"
        ),
        0
    );
    let erased = RU.board_row(joined(["1. ", ru!("name-erased")]), "50,7", 1);
    assert_eq!(env.board(borya, borya, ru!("button-friends-top")).await[1], erased);
}

#[tokio::test]
async fn counting_stored_matches_again_gives_what_counting_them_as_they_ended_gave() {
    let mut env = TestEnv::for_quick_matches().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.quick_match(group, people).await;
    env.quick_match_by_invitation([vera, anya, borya]).await;
    env.wait(30.0 * DAY).await;
    // A match that is conceded, and one in which an admin removes a player.
    env.sit(group, &[vera, borya, anya], "/new 1").await;
    env.play(&[(vera, "1"), (borya, "0"), (anya, "1")]).await;
    env.says(anya, group, "/stop").await;
    env.taps(anya, group, ru!("button-stop")).await;
    assert_shows(&env.last(group), ru!("news-changes"));
    env.sit(group, &[vera, anya, borya], "/new 1").await;
    env.play(&[(vera, "1"), (anya, "1"), (borya, "1")]).await;
    env.act(|world| world.leave_group(vera, group, anya)).await;
    env.play_out(&[anya, borya]).await;
    env.forget(borya).await;
    env.shut_down().await;

    let counted = env.leagues();
    let emptying = LEAGUE_TABLES.map(|table| format!("DELETE FROM {table};")).concat();
    env.execute(AssertSqlSafe(emptying));
    env.execute(
        "DELETE FROM figures WHERE chat_id < 0; DELETE FROM meetings WHERE chat_id < 0;
         INSERT INTO uncounted SELECT ended_at, match_id FROM match_results WHERE seat = 0",
    );
    for _ in 0..2 {
        env.restart().await;
        assert_eq!(env.leagues(), counted);
    }
    assert_eq!(env.count("SELECT max(matches) FROM ratings"), 3);
}
