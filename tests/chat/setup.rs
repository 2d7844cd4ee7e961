//! Choosing how a table plays, and the settings of groups and of people.

use alenkin::{
    game::Sixes,
    testing::{Sender, WriteOptions},
};

use crate::harness::*;

/// The buttons that choose a short match with every house rule.
fn house_choices() -> [&'static str; 4] {
    [
        RU.length_choice(8, 10),
        ru!("choice-wild-sixes"),
        ru!("choice-must-trump"),
        ru!("choice-fixed-dealer"),
    ]
}

fn house_rules() -> &'static str {
    dotted([ru!("rule-wild-sixes"), ru!("rule-must-trump"), ru!("rule-fixed-dealer")])
}

fn ticked_choices(env: &TestEnv, chat: i64) -> Vec<String> {
    let screen = env.newest(chat, |message| labels(message).iter().any(|l| l.starts_with('✓')));
    labels(&screen).iter().filter_map(|label| label.strip_prefix("✓ ").map(Into::into)).collect()
}

#[tokio::test]
async fn a_lobbys_choices_are_played_and_kept_by_a_rematch_alone() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, _]) = env.friends().await;
    env.sit_choosing(group, &people, "/new", &house_choices()).await;
    let chosen = lines([dotted([RU.rounds(8), ru!("lobby-minutes", minutes = 10)]), house_rules()]);
    assert_shows(&env.messages(group)[1], chosen);
    env.play_out(&people).await;
    let result = env.last(group);
    assert_eq!(env.messages(group).len(), 1 + 1 + 8 + 1);
    let (_, sheet) = replayed(&env.asks(anya, group, "/export").await);
    let rules = sheet.rules;
    assert!(sheet.is_complete() && rules.must_trump && rules.fixed_dealer);
    assert_eq!((rules.top(), rules.sixes), (4, Sixes::Wild));

    env.restart().await;
    assert_shows(&env.asks(borya, group, "/new").await, lines([RU.full_length(), seat(1, "Боря")]));
    for label in [ru!("button-settings"), RU.length_choice(14, 30), ru!("button-leave")] {
        env.taps(borya, group, label).await;
    }
    env.sends(anya, &result, &data(&result, ru!("button-rematch"))).await;
    assert_shows(&env.last(group), chosen);
}

#[tokio::test]
async fn a_length_in_the_command_is_for_one_table_only() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    assert_shows(&env.asks(anya, group, "/new").await, RU.rounds(22));
}

#[tokio::test]
async fn only_guests_and_admins_set_up_a_lobby_and_a_choice_twice_is_a_choice_once() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, vera]) = env.friends().await;
    env.says(borya, group, "/new").await;
    assert!(
        env.toast(vera, group, ru!("button-settings"))
            .await
            .shows_first(ru!("refused-may-not-set"))
    );
    let open = env.asks(borya, group, "/settings").await;
    assert!(
        env.toast(vera, group, ru!("choice-wild-sixes"))
            .await
            .shows_first(ru!("refused-may-not-set"))
    );
    for _ in 0..2 {
        env.sends(admin, &open, &data(&open, ru!("choice-relaxed"))).await;
    }
    let expected = [
        RU.length_choice(22, 60),
        ru!("choice-free-sixes"),
        ru!("choice-may-trump"),
        ru!("choice-deal-passes"),
        ru!("choice-normal"),
        ru!("choice-relaxed"),
        ru!("language-name"),
    ];
    assert_eq!(ticked_choices(&env, group), expected);

    env.sit(group, &[admin, vera], "/join").await;
    let late = env.sends(borya, &open, &data(&open, ru!("choice-wild-sixes"))).await;
    assert_eq!(late.text.unwrap(), ru!("refused-already-started"));
}

#[tokio::test]
async fn a_table_keeps_its_language_and_each_hand_its_holders() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new").await;
    let gleb = env.person("Глеб", "ru").await;
    env.says(gleb, group, "/new").await;
    env.taps(gleb, group, ru!("button-settings")).await;
    assert_eq!(env.toast(gleb, group, en!("language-name")).await, en!("notice-saved"));
    env.taps(gleb, group, en!("button-begin")).await;
    assert_shows(&env.last(group), lines([EN.table(2), EN.round(1, 22)]));
    assert_shows(
        &env.last(gleb),
        lines([ru!("group-table", title = RU.title("Пятница"), number = 2), RU.round(1, 22)]),
    );
    for _ in 0..3 {
        env.make_move(&people).await;
    }
    assert_shows(&env.last(group), lines([RU.table(1), RU.round(2, 22)]));
    assert_shows(&env.asks(anya, group, "/rules").await, ru!("rules-title"));
}

#[tokio::test]
async fn admins_set_a_groups_defaults() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, _]) = env.friends().await;
    assert_shows(&env.asks(borya, group, "/settings").await, ru!("refused-admins-only"));
    let screen = env.asks(admin, group, "/settings").await;
    assert!(
        env.toast(borya, group, ru!("choice-wild-sixes")).await.shows(ru!("refused-admins-only"))
    );
    for label in [RU.length_choice(14, 30), ru!("choice-relaxed"), en!("language-name")] {
        env.taps(admin, group, label).await;
    }
    assert_eq!(env.last(group).id, screen.id);
    assert_shows(
        &env.last(group),
        lines([en!("settings-group"), dotted([EN.rounds(14), en!("lobby-relaxed")])]),
    );

    // Neither a second adding of the bot nor an upgrade undoes a choice.
    env.act(|world| world.kick_bot(group, admin)).await;
    env.act(|world| world.add_bot(group, admin)).await;
    assert_shows(
        &env.asks(borya, group, "/new").await,
        lines([en!("lobby-open"), dotted([EN.rounds(14), en!("lobby-relaxed")])]),
    );
}

#[tokio::test]
async fn settings_follow_a_group_that_becomes_a_supergroup_in_round_9() {
    let mut env = TestEnv::new().await;
    let (_, people @ [anya, ..]) = env.friends().await;
    let old = env.sandbox.act(|world| world.add_basic_group("Клуб", anya));
    env.act(|world| world.add_bot(old, anya)).await;
    env.says(anya, old, "/settings must_trump on").await;
    env.sit(old, &people, "/new 5").await;
    while !env.last(old).shows_first(ru!("round-number", number = 9, ..)) {
        assert!(env.make_move(&people).await);
    }
    let new = env.act(|world| world.upgrade(old)).await;
    env.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    env.act(|world| world.tell_of_upgrade_in_new_chat(old)).await;
    env.play_out(&people).await;
    assert_eq!(env.finished_rounds(new), [9, 10]);
    assert_eq!(listed(&env.asks(anya, new, "/history").await), 1);
    assert_shows(&env.asks(anya, new, "/new").await, ru!("rule-must-trump"));
}

#[tokio::test]
async fn an_anonymous_admin_changes_settings_by_button_or_by_command() {
    let mut env = TestEnv::new().await;
    let (group, [admin, borya, _]) = env.friends().await;
    let unnamed = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    env.act(|world| world.write(admin, group, "/settings", unnamed)).await;
    assert_shows(&env.last(group), "/settings help");
    env.taps(admin, group, ru!("choice-fixed-dealer")).await;
    env.act(|world| world.write(admin, group, "/settings help", unnamed)).await;
    assert_shows(&env.last(group), ru!("notice-bad-setting"));
    env.act(|world| world.write(admin, group, "/settings  Sixes WILD", unnamed)).await;
    assert_shows(&env.asks(borya, group, "/settings top 1").await, ru!("refused-admins-only"));
    env.act(|world| world.write(admin, group, "/new", unnamed)).await;
    assert_shows(
        &env.last(group),
        lines([
            RU.full_length(),
            dotted([ru!("rule-wild-sixes"), ru!("rule-fixed-dealer")]),
            seat(1, ru!("lobby-free")),
        ]),
    );
}

#[tokio::test]
async fn a_persons_language_outlasts_telegrams_and_reaches_their_hand_at_once() {
    let mut env = TestEnv::new().await;
    let (_, [anya, ..]) = env.friends_playing("/new").await;
    env.says(anya, anya, "/settings").await;
    assert_eq!(
        ticked_choices(&env, anya),
        [
            ru!("choice-auto-language"),
            ru!("choice-alert-auto"),
            ru!("choice-alerts"),
            ru!("choice-no-forced-cards"),
            ru!("choice-talk"),
            ru!("choice-no-reminder")
        ]
    );
    env.taps(anya, anya, en!("language-name")).await;
    assert_eq!(
        ticked_choices(&env, anya),
        [
            en!("language-name"),
            en!("choice-alert-auto"),
            en!("choice-alerts"),
            en!("choice-no-forced-cards"),
            en!("choice-talk"),
            en!("choice-no-reminder")
        ]
    );
    assert_shows(&env.hand(anya), en!("your-bid"));
    env.restart().await;
    assert_shows(&env.asks(anya, anya, "/rules").await, en!("rules-title"));
    env.taps(anya, anya, en!("choice-auto-language")).await;
    assert_shows(&env.hand(anya), ru!("your-bid"));
}

#[tokio::test]
async fn a_solo_game_has_the_same_rule_settings() {
    let mut env = TestEnv::new().await;
    let anya = env.briefed_person("Аня", "ru").await;
    env.says(anya, anya, "/new").await;
    for label in
        [ru!("button-settings")].iter().chain(&house_choices()).chain(&[ru!("button-play")])
    {
        env.taps(anya, anya, label).await;
    }
    assert_shows(&env.last(anya), RU.round(1, 8));
    env.play_out(&[anya]).await;
    assert_eq!(listed(&env.asks(anya, anya, "/history").await), 1);
    let (_, sheet) = replayed(&env.asks(anya, anya, "/export").await);
    assert!(sheet.rules.sixes == Sixes::Wild && sheet.rules.must_trump && sheet.rules.fixed_dealer);
    assert_shows(&env.asks(anya, anya, "/new 2").await, house_rules());
}

#[tokio::test]
async fn a_wild_six_is_played_with_its_call_in_one_tap() {
    let mut env = TestEnv::with(dealing(&["AS | 7D | 8C", "6S 9H | 6C AD | 7H KD"]), &[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    env.sit_choosing(
        group,
        &people,
        "/new",
        &[ru!("choice-wild-sixes"), ru!("choice-must-trump"), ru!("choice-fixed-dealer")],
    )
    .await;
    env.play(&[(anya, "0"), (borya, "1"), (vera, "0")]).await;
    assert_shows(&env.hand(anya), lines([RU.your_cards("9♥"), ru!("your-wild", cards = "6♠")]));
    env.play(&[(anya, "0"), (borya, "1"), (vera, "1")]).await;
    assert_eq!(
        labels(&env.hand(anya))[..3],
        ["▸9♥", RU.called("▸6♠", "call-take"), RU.called("▸6♠", "call-blank")]
    );
    env.play(&[(anya, "9♥")]).await;
    assert_shows(&env.hand(borya), ru!("your-trump"));
    env.play(&[(borya, RU.called("6♣", "call-take")), (vera, "7♥")]).await;
    assert_shows(
        &env.table(group),
        RU.trick(1, "Боря", &format!("Аня 9♥, Боря 6♣ ({}), Вера 7♥", ru!("call-take"))),
    );

    // The last trick plays itself as far as the six.
    let (hand, on_table) =
        (plain(&env.hand(anya).text), joined([ru!("on-table"), " Боря Т♦, Вера К♦"]));
    let next_line = hand.lines().skip_while(|line| *line != on_table).nth(1);
    assert!(next_line.is_some_and(Shown::asks_for_move), "{hand}");
    env.play(&[(anya, RU.called("6♠", "call-blank"))]).await;
    assert_shows(
        &env.messages(group)[3],
        RU.trick(2, "Боря", &format!("Боря Т♦, Вера К♦, Аня 6♠ ({})", ru!("call-blank"))),
    );
}

#[tokio::test]
async fn a_newcomer_gets_the_rules_in_five_lines_once() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.restart().await;
    env.sit(group, &people, "/new 1").await;
    env.says(anya, anya, "/new").await;
    let gleb = env.person("Глеб", "ru").await;
    env.says(gleb, gleb, "/new").await;
    assert_shows(&env.last(gleb), ru!("your-bid"));
    for person in [anya, gleb] {
        let sent = env.sent(person);
        let primers: Vec<_> = sent.iter().filter(|message| message.shows(ru!("primer"))).collect();
        assert!(matches!(primers[..], [primer] if primer.shows_last(ru!("primer"))), "{primers:?}");
    }
    assert_eq!(ru!("primer").lines().count(), 1 + 5, "a title and five rules");
    assert!(!env.transcript(group).shows(ru!("primer")));
}

#[tokio::test]
async fn a_rematch_keeps_the_pace_and_the_language() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends().await;
    env.says(anya, group, "/new 1").await;
    for label in [ru!("button-settings"), ru!("choice-relaxed"), en!("language-name")] {
        env.taps(anya, group, label).await;
    }
    env.sit(group, &people[1..], "/join").await;
    env.play_out(&people).await;
    for command in ["/settings pace live", "/settings language ru"] {
        env.says(anya, group, command).await;
    }
    env.taps(anya, group, en!("button-rematch")).await;
    assert_shows(
        &env.last(group),
        lines([en!("rematch-title"), dotted([EN.rounds(2), en!("lobby-relaxed")])]),
    );
}
