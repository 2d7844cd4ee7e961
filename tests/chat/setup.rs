//! Choosing how a table plays, and the settings of groups and of people.

use alenkin::{
    game::Sixes,
    testing::{Sender, WriteOptions},
};

use crate::{cues::listed, matches::replayed, stage::*};

const HOUSE: &[&str] = &["8 конов, 10 мин", "С шахами", "Козырь: нужно", "Сдаёт один"];

fn ticked(stage: &Stage, chat: i64) -> Vec<String> {
    let screen = stage.newest(chat, |message| labels(message).iter().any(|l| l.starts_with('✓')));
    labels(&screen).iter().filter_map(|label| label.strip_prefix("✓ ").map(Into::into)).collect()
}

#[tokio::test]
async fn a_lobbys_choices_are_played_and_kept_by_a_rematch_alone() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, borya, _]) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", HOUSE).await;
    let chosen = "8 конов · около 10 минут\nС шахами · Козырь обязателен · Сдаёт один";
    assert_shows(&stage.messages(group)[1], chosen);
    stage.play_out(&people).await;
    let result = stage.last(group);
    assert_eq!(stage.messages(group).len(), 1 + 1 + 8 + 1);
    let (_, sheet) = replayed(&stage.asks(anya, group, "/export").await);
    let rules = sheet.rules;
    assert!(sheet.is_complete() && rules.must_trump && rules.fixed_dealer);
    assert_eq!((rules.top(), rules.sixes), (4, Sixes::Wild));

    stage.restart().await;
    assert_shows(&stage.asks(borya, group, "/new").await, "22 кона · около часа\n1. Боря");
    for label in ["⚙ Настройки", "14 конов, 30 мин", "Встать"] {
        stage.taps(borya, group, label).await;
    }
    stage.sends(anya, &result, &data(&result, "🔁 Реванш")).await;
    assert_shows(&stage.last(group), chosen);
}

#[tokio::test]
async fn a_length_in_the_command_is_for_one_table_only() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    stage.play_out(&people).await;
    assert_shows(&stage.asks(anya, group, "/new").await, "22 кона");
}

#[tokio::test]
async fn only_guests_and_admins_set_up_a_lobby_and_a_choice_twice_is_a_choice_once() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, vera]) = stage.friends().await;
    stage.says(borya, group, "/new").await;
    assert!(stage.toast(vera, group, "⚙ Настройки").await.starts_with("Настройки меняют"));
    let open = stage.asks(borya, group, "/settings").await;
    assert!(stage.toast(vera, group, "С шахами").await.starts_with("Настройки меняют"));
    for _ in 0..2 {
        stage.sends(admin, &open, &data(&open, "Не спеша")).await;
    }
    let expected = [
        "22 кона, 60 мин",
        "Обычные 6",
        "Козырь: можно",
        "Сдача переходит",
        "Любитель",
        "Не спеша",
        "Русский",
    ];
    assert_eq!(ticked(&stage, group), expected);

    stage.sit(group, &[admin, vera], "/join").await;
    let late = stage.sends(borya, &open, &data(&open, "С шахами")).await;
    assert_eq!(late.text.unwrap(), "Партия уже началась.");
}

#[tokio::test]
async fn a_table_keeps_its_language_and_each_hand_its_holders() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new").await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.says(gleb, group, "/new").await;
    stage.taps(gleb, group, "⚙ Настройки").await;
    assert_eq!(stage.toast(gleb, group, "English").await, "Saved.");
    stage.taps(gleb, group, "▶ Start with bots").await;
    assert_shows(&stage.last(group), "Table 2\nRound 1 of 22");
    assert_shows(&stage.last(gleb), "«Пятница», стол 2\nКон 1 из 22");
    for _ in 0..3 {
        stage.one_moves(&people).await;
    }
    assert_shows(&stage.last(group), "Стол 1\nКон 2 из 22");
    assert_shows(&stage.asks(anya, group, "/rules").await, "Правила игры");
}

#[tokio::test]
async fn admins_set_a_groups_defaults() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, _]) = stage.friends().await;
    assert_shows(&stage.asks(borya, group, "/settings").await, "меняют администраторы");
    let screen = stage.asks(admin, group, "/settings").await;
    assert!(stage.toast(borya, group, "С шахами").await.contains("меняют администраторы"));
    for label in ["14 конов, 30 мин", "Не спеша", "English"] {
        stage.taps(admin, group, label).await;
    }
    assert_eq!(stage.last(group).id, screen.id);
    assert_shows(&stage.last(group), "Settings for new tables\n14 rounds · relaxed pace");

    // Neither a second adding of the bot nor an upgrade undoes a choice.
    stage.act(|world| world.kick_bot(group, admin)).await;
    stage.act(|world| world.add_bot(group, admin)).await;
    assert_shows(&stage.asks(borya, group, "/new").await, "open\n14 rounds · relaxed pace");
}

#[tokio::test]
async fn settings_follow_a_group_that_becomes_a_supergroup_in_round_9() {
    let mut stage = Stage::new().await;
    let (_, people @ [anya, ..]) = stage.friends().await;
    let old = stage.sandbox.act(|world| world.add_basic_group("Клуб", anya));
    stage.act(|world| world.add_bot(old, anya)).await;
    stage.says(anya, old, "/settings must_trump on").await;
    stage.sit(old, &people, "/new 5").await;
    while !stage.last(old).text.starts_with("Кон 9") {
        assert!(stage.one_moves(&people).await);
    }
    let new = stage.act(|world| world.upgrade(old)).await;
    stage.act(|world| world.tell_of_upgrade_in_old_chat(old)).await;
    stage.act(|world| world.tell_of_upgrade_in_new_chat(old)).await;
    stage.play_out(&people).await;
    assert_eq!(stage.finished_rounds(new), [9, 10]);
    assert_eq!(listed(&stage.asks(anya, new, "/history").await), 1);
    assert_shows(&stage.asks(anya, new, "/new").await, "Козырь обязателен");
}

#[tokio::test]
async fn an_anonymous_admin_changes_settings_by_button_or_by_command() {
    let mut stage = Stage::new().await;
    let (group, [admin, borya, _]) = stage.friends().await;
    let unnamed = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
    stage.act(|world| world.write(admin, group, "/settings", unnamed)).await;
    assert_shows(&stage.last(group), "/settings help");
    stage.taps(admin, group, "Сдаёт один").await;
    stage.act(|world| world.write(admin, group, "/settings help", unnamed)).await;
    assert_shows(&stage.last(group), "sixes free или wild");
    stage.act(|world| world.write(admin, group, "/settings  Sixes WILD", unnamed)).await;
    assert_shows(&stage.asks(borya, group, "/settings top 1").await, "меняют администраторы");
    stage.act(|world| world.write(admin, group, "/new", unnamed)).await;
    assert_shows(&stage.last(group), "22 кона · около часа\nС шахами · Сдаёт один\n1. свободно");
}

#[tokio::test]
async fn a_persons_language_outlasts_telegrams_and_reaches_their_hand_at_once() {
    let mut stage = Stage::new().await;
    let (_, [anya, ..]) = stage.friends_playing("/new").await;
    stage.says(anya, anya, "/settings").await;
    assert_eq!(ticked(&stage, anya), ["Авто", "Напоминать", "Одна карта: я"]);
    stage.taps(anya, anya, "English").await;
    assert_eq!(ticked(&stage, anya), ["English", "Alerts on", "Only card: me"]);
    assert_shows(&stage.hand(anya), "Your bid");
    stage.restart().await;
    assert_shows(&stage.asks(anya, anya, "/rules").await, "The rules of Alenkin");
    stage.taps(anya, anya, "Auto").await;
    assert_shows(&stage.hand(anya), "Ваш заказ");
}

#[tokio::test]
async fn a_solo_game_has_the_same_rule_settings() {
    let mut stage = Stage::new().await;
    let anya = stage.regular("Аня", "ru").await;
    stage.says(anya, anya, "/new").await;
    for label in ["⚙ Настройки"].iter().chain(HOUSE).chain(&["▶ Играть с ботами"])
    {
        stage.taps(anya, anya, label).await;
    }
    assert_shows(&stage.last(anya), "Кон 1 из 8");
    stage.play_out(&[anya]).await;
    assert_eq!(listed(&stage.asks(anya, anya, "/history").await), 1);
    let (_, sheet) = replayed(&stage.asks(anya, anya, "/export").await);
    assert!(sheet.rules.sixes == Sixes::Wild && sheet.rules.must_trump && sheet.rules.fixed_dealer);
    assert_shows(
        &stage.asks(anya, anya, "/new 2").await,
        "С шахами · Козырь обязателен · Сдаёт один",
    );
}

#[tokio::test]
async fn a_wild_six_is_played_with_its_call_in_one_tap() {
    let mut stage = Stage::with(dealing(&["AS | 7D | 8C", "6S 9H | 6C AD | 7H KD"]), &[]).await;
    let (group, people @ [anya, borya, vera]) = stage.friends().await;
    stage.sit_choosing(group, &people, "/new", &["С шахами", "Козырь: нужно", "Сдаёт один"]).await;
    stage.play(&[(anya, "0"), (borya, "1"), (vera, "0")]).await;
    assert_shows(&stage.hand(anya), "Ваши карты: 9♥\nШахи: 6♠");
    stage.play(&[(anya, "0"), (borya, "1"), (vera, "1")]).await;
    assert_eq!(labels(&stage.hand(anya))[..3], ["▸9♥", "▸6♠ беру", "▸6♠ пустая"]);
    stage.play(&[(anya, "9♥")]).await;
    assert_shows(&stage.hand(borya), "масти нет, козыряйте");
    stage.play(&[(borya, "6♣ беру"), (vera, "7♥")]).await;
    assert_shows(&stage.table(group), "1. Аня: 9♥ 6♣ (беру) 7♥ → Боря");

    // The last trick plays itself as far as the six.
    assert_shows(&stage.hand(anya), "На столе: Боря Т♦, Вера К♦\n👉");
    stage.play(&[(anya, "6♠ пустая")]).await;
    assert_shows(&stage.messages(group)[3], "2. Боря: Т♦ К♦ 6♠ (пустая) → Боря");
}

#[tokio::test]
async fn a_newcomer_gets_the_rules_in_five_lines_once() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends_playing("/new 1").await;
    stage.play_out(&people).await;
    stage.restart().await;
    stage.sit(group, &people, "/new 1").await;
    stage.says(anya, anya, "/new").await;
    let gleb = stage.person("Глеб", "ru").await;
    stage.says(gleb, gleb, "/new").await;
    assert_shows(&stage.last(gleb), "👉");
    for person in [anya, gleb] {
        let sent = stage.sent(person);
        let primers: Vec<_> =
            sent.iter().filter_map(|m| m.text.split_once("пяти строках\n")).collect();
        assert_eq!(primers.iter().map(|(_, rules)| rules.lines().count()).collect::<Vec<_>>(), [5]);
    }
    assert!(!stage.transcript(group).contains("пяти строках"));
}

#[tokio::test]
async fn a_rematch_keeps_the_pace_and_the_language() {
    let mut stage = Stage::new().await;
    let (group, people @ [anya, ..]) = stage.friends().await;
    stage.says(anya, group, "/new 1").await;
    for label in ["⚙ Настройки", "Не спеша", "English"] {
        stage.taps(anya, group, label).await;
    }
    stage.sit(group, &people[1..], "/join").await;
    stage.play_out(&people).await;
    for command in ["/settings pace live", "/settings language ru"] {
        stage.says(anya, group, command).await;
    }
    stage.taps(anya, group, "🔁 Rematch").await;
    assert_shows(&stage.last(group), "the table is open\n2 rounds · relaxed pace");
}
