//! Tables by invitation: the link, the host, inline mode, and a private bot's guests.

use crate::harness::*;

/// Аня's table of two rounds, and what its link sends.
async fn hosted() -> (TestEnv, [i64; 4], String) {
    let mut env = TestEnv::new().await;
    let people @ [anya, ..] = ["Аня", "Боря", "Вера", "Глеб"].map(|name| env.stranger(name, "ru"));
    env.says(anya, anya, "/invite 1").await;
    let start = invitation(&env.last(anya));
    (env, people, start)
}

#[tokio::test]
async fn three_people_with_no_group_are_dealt_in_after_two_taps_each_and_play_a_series() {
    let mut env = TestEnv::new().await;
    let people @ [anya, borya, vera] = ["Аня", "Боря", "Вера"].map(|name| env.stranger(name, "ru"));
    env.says(anya, anya, "/start").await;
    env.taps(anya, anya, ru!("button-invite")).await;
    let start = invitation(&env.last(anya));
    for (guest, seated) in [(borya, seats(["Аня"])), (vera, seats(["Аня", "Боря"]))] {
        // The link is their first tap, and it shows who is there.
        assert_shows(&env.asks(guest, guest, &start).await, seated);
        let sounds = env.sounds(anya);
        env.taps(guest, guest, ru!("button-sit")).await;
        assert!(env.sounds(anya) == sounds + 1 && env.last(anya).text.contains("Боря"));
    }
    for person in people {
        assert_shows(&env.hand(person), RU.round(1, 8));
    }

    let mut totals = [0; 3];
    for played in 1..=2 {
        env.play_out(&people).await;
        let results = people.map(|person| env.last(person));
        let sheet = replayed(&env.asks(anya, anya, "/export").await).1;
        totals = [0, 1, 2].map(|seat| totals[seat] + sheet.totals().0[seat]);
        for result in &results {
            assert!(result.shows(ru!("match-over")) && result.photo.is_some());
            assert_eq!(result.shows(ru!("series-title", count = played)), played == 2);
        }
        if played == 1 {
            env.taps(borya, borya, ru!("button-rematch")).await;
            env.restart().await;
            env.agree(&[anya, vera]).await;
            continue;
        }
        for (name, points) in ["Аня", "Боря", "Вера"].into_iter().zip(totals) {
            let score = |wins: u8| ru!("series-score", name = name, wins = wins, points = points);
            assert!((0..=2).any(|wins| results[0].shows(score(wins))), "{}", results[0].text);
        }
    }
    assert_eq!(listed(&env.asks(vera, vera, "/history").await), 2);
    assert_shows(
        &env.asks(vera, vera, "/stats").await,
        ru!("stats-rival", name = "Аня", drawn = 0, ..),
    );
}

#[tokio::test]
async fn a_full_or_closed_table_seats_nobody_and_offers_a_new_one() {
    let (mut env, people @ [anya, borya, vera, gleb], start) = hosted().await;
    let early = env.asks(gleb, gleb, &start).await;
    env.accept(&start, &[borya, vera]).await;
    env.sends(gleb, &early, &data(&early, ru!("button-sit"))).await;
    assert_shows(&env.last(gleb), ru!("invitation-full"));
    assert_shows(&env.asks(gleb, gleb, &start).await, ru!("invitation-full"));
    env.says(anya, anya, "/leave").await;
    env.wait(5.0).await;
    env.sends(gleb, &early, &data(&early, ru!("button-sit"))).await;
    assert_eq!(env.count("SELECT count(DISTINCT person_id) FROM seat_holders"), 3);

    env.play_out(&people).await;
    assert_shows(&env.asks(gleb, gleb, &start).await, ru!("notice-invitation-gone"));
    env.taps(gleb, gleb, ru!("button-own-table")).await;
    assert_ne!(invitation(&env.last(gleb)), start);
}

#[tokio::test]
async fn a_guessed_code_or_table_id_gets_nothing() {
    let (mut env, [anya, borya, ..], start) = hosted().await;
    let code = start.rsplit('_').next().unwrap();
    let near = format!("{:032x}", u128::from_str_radix(code, 16).unwrap() ^ 1);
    for guess in [near.as_str(), "1", &"0".repeat(32)] {
        let answer = env.asks(borya, borya, &format!("/start join_{guess}")).await;
        assert_eq!(answer.text, ru!("notice-invitation-gone"));
        for verb in ["join", "queue"] {
            env.sends(borya, &answer, &format!("{verb}:{guess}")).await;
        }
    }
    let answer = env.last(borya);
    for data in ["sit:1", "wait:1", "takeover:1", "show:1", "score:1", "fair:1", "rematch:1"] {
        assert!(env.sends(borya, &answer, data).await.text.is_some());
    }
    assert!(!env.transcript(borya).contains("Аня") && !env.transcript(anya).contains("Боря"));
}

#[tokio::test]
async fn the_host_removes_a_guest_for_good_and_starts_with_computers() {
    let (mut env, [anya, borya, vera, _], start) = hosted().await;
    env.accept(&start, &[borya]).await;
    let (hosts, guests) = (env.last(anya), env.last(borya));
    let remove = data(&hosts, ru!("button-remove", name = "Боря"));
    for data in [&remove, "begin:1", "set:1:top:4"] {
        assert_eq!(env.sends(borya, &guests, data).await.text.unwrap(), ru!("refused-host-only"));
    }
    env.sends(anya, &hosts, &remove).await;
    assert_shows(&env.last(borya), ru!("unseated-removed"));
    env.restart().await;
    assert_shows(&env.asks(borya, borya, &start).await, ru!("notice-invitation-gone"));

    env.accept(&start, &[vera]).await;
    env.taps(anya, anya, ru!("button-begin")).await;
    assert_eq!(env.play_out(&[anya, borya, vera]).await, 4);
}

#[tokio::test]
async fn a_guest_becomes_the_host_when_the_host_leaves_and_the_last_one_closes_the_table() {
    let (mut env, [anya, borya, vera, _], start) = hosted().await;
    env.accept(&start, &[borya]).await;
    env.taps(anya, anya, ru!("button-leave")).await;
    assert!(button(&env.last(borya), ru!("button-begin")).is_some());
    env.taps(borya, borya, ru!("button-leave")).await;
    assert_shows(&env.asks(vera, vera, &start).await, ru!("notice-invitation-gone"));
}

#[tokio::test]
async fn such_a_table_has_a_clock_stand_ins_and_votes() {
    let (mut env, people @ [anya, borya, vera, _], start) = hosted().await;
    env.accept(&start, &[borya, vera]).await;
    env.idle(200.0, 5.0).await;
    assert_eq!(env.moves_by("stand-in"), 1);
    env.says(vera, vera, "/leave").await;
    env.says(anya, anya, "/stop").await;
    env.taps(anya, anya, ru!("button-stop")).await;
    assert_shows(&env.hand(borya), ru!("vote-stop", name = "Аня"));
    env.taps(borya, borya, ru!("button-stop")).await;
    assert_eq!(env.play_out(&people).await, 0);
    for person in [anya, borya] {
        assert_shows(&env.last(person), ru!("stopped-by-vote"));
    }
}

#[tokio::test]
async fn at_relaxed_pace_it_waits_for_days() {
    let (mut env, people @ [anya, borya, vera, _], start) = hosted().await;
    env.taps(anya, anya, ru!("button-settings")).await;
    env.taps(anya, anya, ru!("choice-relaxed")).await;
    env.accept(&start, &[borya, vera]).await;
    env.idle(48.0 * HOUR, HOUR).await;
    assert_eq!((env.moves(), env.play_out(&people).await), (0, 6));
    env.taps(anya, anya, ru!("button-rematch")).await;
    env.idle(5.0 * HOUR, HOUR).await;
    env.agree(&[borya]).await;
    // They need not wait a day for the third.
    env.taps(anya, anya, ru!("button-begin")).await;
    assert_eq!(env.play_out(&people).await, 4);
}

#[tokio::test]
async fn someone_who_keeps_coming_and_going_rings_the_hosts_phone_only_twice() {
    let (mut env, [anya, borya, ..], start) = hosted().await;
    let sounds = env.sounds(anya);
    for _ in 0..4 {
        env.accept(&start, &[borya]).await;
        assert_shows(&env.last(anya), seats(["Аня", "Боря"]));
        env.taps(borya, borya, ru!("button-leave")).await;
    }
    assert_eq!(env.sounds(anya), sounds + 2);
}

#[tokio::test]
async fn a_latecomer_waits_by_the_link_in_the_menu_and_has_no_say_after_leaving_the_line() {
    let (mut env, people @ [anya, borya, vera, gleb], start) = hosted().await;
    env.accept(&start, &[borya, vera]).await;
    env.taps(vera, vera, "⋯").await;
    let link = button(&env.last(vera), ru!("button-share")).unwrap().url.unwrap();
    assert!(link.contains(start.rsplit('_').next().unwrap()));
    env.accept(&start, &[gleb]).await;
    assert_shows(&env.last(gleb), ru!("invitation-waiting"));
    env.taps(gleb, gleb, ru!("button-stop-waiting")).await;
    env.play_out(&people).await;
    let help = env.asks(gleb, gleb, "/help").await;
    let answer = env.sends(gleb, &help, "rematch:1").await;
    assert_eq!(answer.text.unwrap(), ru!("refused-table-gone"));
    env.taps(anya, anya, ru!("button-rematch")).await;
    assert!(!env.last(anya).text.contains("Глеб"));
}

#[tokio::test]
async fn an_inline_card_opens_a_table_at_its_first_tap_and_shows_who_has_joined() {
    let mut env = TestEnv::new().await;
    env.sandbox.act(|world| world.has_inline_mode = true);
    let (anya, borya) = (env.person("Аня", "ru").await, env.person("Боря", "ru").await);
    let vera = env.stranger("Вера", "ru");
    let chat = env.sandbox.act(|world| world.add_group("Без бота", anya));
    let card = env.posts_card(anya, chat).await;
    assert_eq!(env.count("SELECT count(*) FROM tables"), 0);

    let join = data(&card, ru!("button-sit"));
    env.sends(borya, &card, &join).await;
    env.restart().await;
    assert_shows(&env.message(chat, card.id), seats(["Аня", "Боря", ru!("lobby-free")]));
    // The bot cannot write to her yet, so the tap leads her to its chat.
    let link = env.sends(vera, &card, &join).await.url.unwrap();
    env.says(vera, vera, &start_command(&link)).await;
    assert_shows(&env.message(chat, card.id), seats(["Аня", "Боря", "Вера"]));
    assert!(env.play_out(&[anya, borya, vera]).await > 0);
}

#[tokio::test]
async fn a_private_bot_admits_a_guest_to_that_table_alone() {
    let (mut env, [anya, borya, vera, _], start) = hosted().await;
    env.allow(&[anya]).await;
    assert_shows(&env.asks(vera, vera, "/start join_1").await, ru!("notice-unlisted-person", ..));
    env.accept(&start, &[borya]).await;
    for command in ["/new", "/invite", "/learn"] {
        assert_shows(&env.asks(borya, borya, command).await, ru!("refused-guest-only"));
    }
    env.restart().await;
    env.taps(anya, anya, ru!("button-begin")).await;
    assert_eq!(env.play_out(&[anya, borya]).await, 4);
    assert_shows(&env.last(borya), ru!("match-over"));
    assert_eq!(env.toast(borya, borya, ru!("button-rematch")).await, ru!("refused-guest-only"));

    env.taps(anya, anya, ru!("button-rematch")).await;
    env.taps(borya, borya, ru!("button-accept")).await;
    assert_eq!(env.play_out(&[anya, borya]).await, 4);
    assert_eq!(env.count("SELECT count(*) FROM people"), 2);
}
