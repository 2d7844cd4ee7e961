//! Rematches: who is asked, what happens if someone declines, and taking turns over an evening.

use crate::harness::*;

/// A group's match of two rounds, played out, after which Аня has asked for a rematch.
async fn asked() -> (TestEnv, i64, [i64; 3]) {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, ..]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    let sounds = people.map(|person| env.sounds(person));
    env.taps(anya, group, ru!("button-rematch")).await;
    for (person, before) in people.into_iter().zip(sounds).skip(1) {
        assert!(env.last(person).shows(ru!("rematch-ask")) && env.sounds(person) == before + 1);
    }
    (env, group, people)
}

#[tokio::test]
async fn the_same_people_agree_in_private_or_in_the_group_and_the_result_has_the_series() {
    let (mut env, group, people @ [_, borya, vera]) = asked().await;
    let gleb = env.person("Глеб", "ru").await;
    assert_eq!(env.toast(gleb, group, ru!("button-sit")).await, ru!("refused-table-full"));
    env.taps(borya, borya, ru!("button-accept")).await;
    assert_eq!(env.play_out(&people).await, 0);
    env.taps(vera, group, ru!("button-rematch")).await;
    assert_eq!(env.play_out(&people).await, 6);
    assert_shows(&env.last(group), ru!("series-title", count = 2));

    env.sit(group, &people, "/new 1").await;
    env.play_out(&people).await;
    assert!(!env.last(group).shows(ru!("series-title", ..)));
}

#[tokio::test]
async fn if_one_declines_or_is_silent_the_others_are_told_and_can_take_a_computer() {
    for declines in [true, false] {
        let (mut env, _, people @ [anya, borya, vera]) = asked().await;
        env.taps(borya, borya, ru!("button-accept")).await;
        let sounds = env.sounds(anya);
        match declines {
            true => drop(env.taps(vera, vera, ru!("button-decline")).await),
            false => env.idle(130.0, 10.0).await,
        }
        assert!(env.last(anya).shows(ru!("rematch-free-seat")) && env.sounds(anya) == sounds + 1);
        env.taps(anya, anya, ru!("button-begin")).await;
        assert_eq!(env.play_out(&people).await, 4);
    }
}

#[tokio::test]
async fn by_invitation_a_declined_seat_goes_to_whoever_gets_the_new_link() {
    let mut env = TestEnv::new().await;
    let people @ [anya, borya, vera, gleb] =
        ["Аня", "Боря", "Вера", "Глеб"].map(|name| env.stranger(name, "ru"));
    env.says(anya, anya, "/invite 1").await;
    let old = invitation(&env.last(anya));
    env.accept(&old, &[borya, vera]).await;
    env.play_out(&people).await;
    env.taps(vera, vera, ru!("button-rematch")).await;
    env.taps(borya, borya, ru!("button-accept")).await;
    env.taps(anya, anya, ru!("button-decline")).await;
    assert_shows(&env.asks(gleb, gleb, &old).await, ru!("notice-invitation-gone"));
    env.accept(&invitation(&env.last(vera)), &[gleb]).await;
    assert_eq!(env.play_out(&people).await, 6);
    assert_shows(&env.last(gleb), ru!("series-score", name = "Аня", ..));
}

#[tokio::test(start_paused = true)]
async fn nobody_is_asked_who_has_left_the_group_or_a_third_time_running() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, people @ [anya, borya, vera]) = env.friends_playing("/new 1").await;
    env.play_out(&people).await;
    env.restart_with(&[LIMITS_ON]).await;
    env.act(|world| world.leave_group(vera, group, vera)).await;
    // Tries that fail ask nobody, and do not count.
    for _ in 0..2 {
        env.wait(10.0).await;
        env.disk.set(|faults| faults.failing_writes = 1.0);
        env.taps(anya, group, ru!("button-rematch")).await;
        env.disk.set(|faults| faults.failing_writes = 0.0);
    }
    for _ in 0..3 {
        env.wait(60.0).await;
        env.taps(anya, group, ru!("button-rematch")).await;
        env.wait(60.0).await;
        env.says(anya, group, "/leave").await;
        env.says(borya, group, "/leave").await;
    }
    let times_asked =
        |person| env.sent(person).iter().filter(|m| m.shows(ru!("rematch-ask"))).count();
    assert_eq!([borya, vera].map(times_asked), [2, 0]);
}

#[tokio::test]
async fn a_newcomer_keeps_their_turn_if_the_rematch_is_called_off() {
    let mut env = TestEnv::new().await;
    let (group, people @ [.., vera]) = env.friends_playing("/new 1").await;
    let gleb = env.person("Глеб", "ru").await;
    env.taps(gleb, group, ru!("button-wait")).await;
    env.play_out(&people).await;
    for _ in 0..2 {
        env.taps(vera, group, ru!("button-rematch")).await;
        assert_shows(&env.last(gleb), ru!("rematch-your-turn"));
        env.sends(
            vera,
            &env.last(vera),
            &format!("close:{}", env.count("SELECT max(id) FROM tables")),
        )
        .await;
        assert_shows(&env.last(gleb), ru!("lobby-closed"));
    }
}

#[tokio::test]
async fn five_friends_take_turns_and_the_series_counts_them_all() {
    for by_invitation in [false, true] {
        let mut env = TestEnv::new().await;
        let (group, [anya, borya, vera]) = env.friends().await;
        let (gleb, dina) = (env.person("Глеб", "ru").await, env.person("Дина", "ru").await);
        let (people, names) =
            ([anya, borya, vera, gleb, dina], ["Аня", "Боря", "Вера", "Глеб", "Дина"]);
        if by_invitation {
            env.says(anya, anya, "/invite 1").await;
            let start = invitation(&env.last(anya));
            env.accept(&start, &people[1..]).await;
        } else {
            env.sit(group, &people[..3], "/new 1").await;
            for person in [gleb, dina] {
                env.taps(person, group, ru!("button-wait")).await;
            }
        }
        let (mut line_ups, mut result) = (Vec::new(), String::new());
        for table in 1..=5 {
            let is_seated = |&index: &usize| {
                Database::open(&env.database_file())
                    .guests(table)
                    .iter()
                    .any(|(id, _)| *id == people[index])
            };
            let seated = Vec::from_iter((0..5).filter(is_seated));
            line_ups.push(String::from_iter(seated.iter().flat_map(|&i| names[i].chars().next())));
            env.play_out(&people).await;
            let opener = people[seated[0]];
            let chat = if by_invitation { opener } else { group };
            result = env.last(chat).text;
            env.taps(opener, chat, ru!("button-rematch")).await;
            for person in people {
                if env.last(person).shows_key(&["rematch-ask", "rematch-your-turn"]) {
                    env.taps(person, person, ru!("button-accept")).await;
                }
            }
        }
        for name in names {
            let times = line_ups.iter().filter(|seated| seated.contains(&name[..2])).count();
            let score =
                result.lines().rfind(|line| line.starts_with(&format!("{name} —"))).unwrap();
            assert!(
                times == 3 && score.ends_with(ru!("series-played", count = 3)),
                "{line_ups:?}\n{result}"
            );
        }
        assert!(line_ups[1].contains('Г') && line_ups[2].contains('Д'), "{line_ups:?}");
    }
}
