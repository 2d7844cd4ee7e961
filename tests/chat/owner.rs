//! `ALENKIN_OWNER`: the owners' commands and alerts.

use alenkin::testing::World;

use crate::harness::*;

impl TestEnv {
    /// Restarts the bot with an owner who has opened it.
    pub async fn owner(&mut self) -> i64 {
        let owner = self.person("Olga", "en").await;
        self.restart_with(&[("ALENKIN_OWNER", &owner.to_string())]).await;
        owner
    }

    pub fn alerts(&self, owner: i64, key: &'static str) -> usize {
        self.messages(owner).iter().filter(|message| message.shows_first(en!(key, ..))).count()
    }

    /// The figures of each day in `/usage`, newest first.
    async fn usage(&mut self, owner: i64, command: &str) -> Vec<String> {
        let text = self.asks(owner, owner, command).await.text;
        let days = text.lines().skip(2).take_while(|line| !line.shows(en!("usage-key")));
        days.map(|line| line.split_whitespace().rev().take(4).collect::<Vec<_>>())
            .map(|cells| cells.into_iter().rev().collect::<Vec<_>>().join(" "))
            .collect()
    }
}

#[tokio::test]
async fn only_an_owner_in_private_has_the_commands() {
    let mut env = TestEnv::new().await;
    let (owner, (group, [anya, borya, _])) = (env.owner().await, env.friends_playing("/new").await);
    let before = env.messages(group).len();
    for command in ["/usage".into(), "/warn".into(), format!("/block {borya}"), "/unblock".into()] {
        assert_shows(&env.asks(anya, anya, &command).await, ru!("notice-unknown-command"));
        env.says(owner, group, &command).await;
    }
    assert_eq!((env.messages(group).len(), env.count("SELECT count(*) FROM blocked")), (before, 0));
    assert_shows(&env.asks(owner, owner, "/help").await, en!("help-owner"));
    assert!(!env.asks(anya, anya, "/help").await.shows("/usage"));

    env.allow(&[group]).await;
    for command in ["/USAGE", "/block", "/unblock", "/warn", &format!("/block {borya}")] {
        let answer = env.asks(owner, owner, command).await;
        assert!(!answer.shows(en!("notice-unlisted-person", ..)));
        assert!(!answer.text.contains(['♠', '♣', '♥', '♦']) && answer.buttons.is_empty());
    }
}

#[tokio::test]
async fn usage_counts_each_match_on_the_day_of_its_deal_in_the_bots_zone() {
    let mut env = TestEnv::with(seeded(), &[("ALENKIN_TIMEZONE", "Europe/Moscow")]).await;
    let (owner, (group, people @ [anya, borya, _])) = (env.owner().await, env.friends().await);
    env.sit(group, &people, "/new 1").await;
    env.play_out(&people).await;
    env.sit(group, &people, "/new 2").await;
    env.says(anya, anya, "/learn").await;
    env.says(anya, anya, "/invite").await;
    // It is 22:30 in Moscow.
    env.wait(2.0 * HOUR).await;
    env.says(anya, group, "/stop").await;
    env.taps(anya, group, ru!("button-stop")).await;
    env.says(borya, borya, "/new 1").await;
    assert_eq!(env.usage(owner, "/usage 3").await, ["1 1 0 0", "3 2 1 1", "0 0 0 0"]);
    assert_shows(&env.last(owner), en!("usage-title", in_play = 1));

    env.wait(9.0 * 24.0 * HOUR).await;
    assert_eq!(env.usage(owner, "/usage").await[8..11], ["0 0 0 0", "1 1 0 1", "3 2 1 1"]);
    assert_eq!(env.usage(owner, "/usage 90").await.len(), 90);
    for command in ["/usage 0", "/usage 91", "/usage week"] {
        assert_shows(&env.asks(owner, owner, command).await, en!("notice-bad-days"));
    }
}

#[tokio::test]
async fn a_blocked_person_loses_their_seats_and_is_refused_until_unblocked() {
    let mut env = TestEnv::new().await;
    let owner = env.owner().await;
    let (group, [anya, borya, vera]) = env.friends_playing("/new 2").await;
    let hand = env.hand(borya);
    env.says(borya, borya, "/new").await;
    let list = env.asks(owner, owner, "/block").await;
    assert_shows(&list, lines([dotted(["Боря", EN.matches(2)]), &format!("/block {borya}")]));
    assert_shows(&list, &format!("/block {group}"));

    assert_shows(
        &env.asks(owner, owner, &format!("/block  {borya} ")).await,
        en!("block-effect-person"),
    );
    assert_eq!(env.count("SELECT count(*) FROM tables WHERE phase = 'playing'"), 1);
    env.restart().await;
    assert_shows(&env.asks(borya, borya, "/new").await, ru!("refused-blocked"));
    assert_shows(&env.asks(borya, group, "/join").await, ru!("refused-blocked"));
    assert_eq!(env.sends(borya, &hand, "sit:1").await.text.unwrap(), ru!("refused-blocked"));
    env.play_out(&[anya, vera]).await;
    assert_shows(&env.last(group), ru!("match-over"));

    // Erasing works, and is no way round the block.
    env.forget(borya).await;
    env.wait(61.0).await;
    assert_shows(&env.asks(borya, borya, "/start").await, ru!("refused-blocked"));
    assert_shows(&env.asks(owner, owner, "/unblock").await, &format!("/unblock {borya}"));
    assert_shows(&env.asks(owner, owner, &format!("/unblock {borya}")).await, en!("unblock-done"));
    env.says(borya, borya, "/new 1").await;
    assert_eq!(env.play_out(&[borya]).await, 2);
}

#[tokio::test]
async fn a_blocked_person_is_not_asked_to_a_rematch() {
    let mut env = TestEnv::for_quick_matches().await;
    let (owner, (group, people @ [anya, borya, _])) = (env.owner().await, env.friends().await);
    env.quick_match(group, people).await;
    env.says(owner, owner, &format!("/block {borya}")).await;
    let before = env.messages(borya).len();
    env.taps(anya, group, ru!("button-rematch")).await;
    assert_eq!((env.messages(borya).len(), env.count("SELECT count(*) FROM guests")), (before, 2));
}

#[tokio::test]
async fn a_blocked_groups_tables_stop_and_an_upgrade_does_not_free_it() {
    let mut env = TestEnv::new().await;
    let (owner, anya) = (env.owner().await, env.person("Аня", "ru").await);
    let old = env.sandbox.act(|world| world.add_basic_group("Пятница", anya));
    env.act(|world| world.add_bot(old, anya)).await;
    env.says(anya, old, "/new").await;
    env.says(anya, old, "/begin").await;
    let command = format!("/block {old}").replace('-', "−");
    assert_shows(&env.asks(owner, owner, &command).await, en!("block-effect-group"));
    assert_eq!(env.count("SELECT count(*) FROM tables WHERE phase = 'over'"), 1);
    assert_shows(&env.asks(anya, old, "/new").await, ru!("refused-group-blocked"));

    let new = env.sandbox.act(|world| world.upgrade(old));
    env.wait(61.0).await;
    assert_shows(&env.asks(anya, new, "/new").await, ru!("refused-group-blocked"));
    env.says(anya, anya, "/new 1").await;
    assert_eq!(env.play_out(&[anya]).await, 2);
    assert_shows(&env.asks(owner, owner, &format!("/unblock {new}")).await, en!("unblock-done"));
    assert_shows(&env.asks(anya, new, "/new").await, ru!("lobby-open"));
}

#[tokio::test]
async fn a_mistaken_block_is_explained() {
    let mut env = TestEnv::new().await;
    let owner = env.owner().await;
    for (command, key) in [
        ("/unblock", "unblock-nobody"),
        ("/block @boris", "notice-bad-id"),
        ("/block 99999999999999999999", "notice-bad-id"),
        (&format!("/block {owner}"), "refused-blocking-owner"),
        ("/unblock 5", "refused-not-blocked"),
        ("/block 5", "block-effect-unknown"),
    ] {
        assert_shows(&env.asks(owner, owner, command).await, en!(key));
    }
}

#[tokio::test]
async fn a_warning_reaches_each_chat_with_a_match_in_play_once_and_does_not_outlast_the_restart() {
    let mut env = TestEnv::new().await;
    let (owner, gone) = (env.owner().await, env.person("Дина", "ru").await);
    env.says(gone, gone, "/new").await;
    env.wait(HOUR).await;
    assert_shows(&env.asks(owner, owner, "/warn").await, en!("restart-warned", count = 0));
    let (group, [anya, borya, _]) = env.friends_playing("/new").await;
    env.says(anya, anya, "/new").await;
    env.says(anya, anya, "/daily").await;
    assert_shows(&env.asks(owner, owner, "/warn").await, en!("restart-warned", count = 3));
    let warnings = |env: &TestEnv| {
        [group, anya, borya, gone]
            .map(|chat| env.transcript(chat).times_shown(ru!("restart-warning")))
    };
    assert_eq!(warnings(&env), [1, 1, 0, 0]);

    env.act(|world| world.flood(group, std::time::Duration::from_secs(30))).await;
    env.says(owner, owner, "/warn").await;
    env.restart().await;
    env.idle(60.0, 30.0).await;
    assert_eq!(warnings(&env), [1, 2, 0, 0]);
}

#[tokio::test]
async fn a_disk_that_is_nearly_full_is_told_once_until_it_has_ample_room_again() {
    let mut env = TestEnv::new().await;
    let (owner, late) = (env.owner().await, env.stranger("Pavel", "en"));
    env.restart_with(&[("ALENKIN_OWNER", &format!("{owner},{late}"))]).await;
    for (megabytes, alerts) in [(501, 0), (499, 1), (600, 1), (400, 1), (1_000, 1), (400, 2)] {
        env.dependencies.free_space = free_space(megabytes * 1_000_000);
        env.restart().await;
        env.wait(HOUR).await;
        assert_eq!(env.alerts(owner, "problem-disk"), alerts, "{megabytes} MB");
    }
    assert_shows(&env.asks(owner, owner, "/usage").await, "400 MB free");
    env.says(late, late, "/start").await;
    assert_eq!(env.alerts(late, "problem-disk"), 1);
}

#[tokio::test(start_paused = true)]
async fn a_second_poller_is_told_once_though_the_first_try_fails() {
    let mut env = TestEnv::simulated(&[]).await;
    let owner = env.owner().await;
    env.fail(|method, _| method == "sendmessage", CallFault::BadGateway);
    env.act(World::rival_polls).await;
    env.wait(90.0).await;
    env.clear_faults();
    for _ in 0..3 {
        env.wait(120.0).await;
        assert_eq!(env.alerts(owner, "problem-second-poller"), 1);
        env.act(World::rival_polls).await;
    }
    env.wait(HOUR + 60.0).await;
    assert!(!env.asks(owner, owner, "/usage").await.shows(en!("problem-second-poller")));
    env.act(World::rival_polls).await;
    env.wait(60.0).await;
    assert_eq!(env.alerts(owner, "problem-second-poller"), 2);
}
