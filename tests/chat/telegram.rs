//! Telegram's peculiarities: entities, topics, comments, albums and names.

use alenkin::testing::{BOT_NAME, Message, Sender, WriteOptions};

use crate::harness::*;

fn in_topic(topic: i32) -> WriteOptions {
    WriteOptions { topic: Some(topic), ..WriteOptions::default() }
}

fn replying_to(message: i32) -> WriteOptions {
    WriteOptions { reply_to: Some(message), ..WriteOptions::default() }
}

#[tokio::test]
async fn a_command_ends_where_its_entity_does() {
    let mut env = TestEnv::new().await;
    let (group, [anya, borya, _]) = env.friends().await;
    assert_shows(&env.asks(anya, group, "/help?").await, "/history");
    assert_shows(&env.asks(anya, group, &format!("/new@{BOT_NAME}, 4")).await, RU.rounds(8));
    env.says(borya, borya, "/new!").await;
    assert_shows(&env.hand(borya), RU.round(1, 22));
}

#[tokio::test]
async fn a_command_with_an_argument_is_text_that_copies() {
    for language in ["ru", "en"] {
        let mut env = TestEnv::new().await;
        let ada = env.person("Ada", language).await;
        let group = env.group("Friday", ada).await;
        let anonymously = WriteOptions { sender: Sender::Group, ..WriteOptions::default() };
        for command in ["/help", "/new 99", "/export x", "/settings", "/new", "/stop"] {
            env.act(|world| world.write(ada, group, command, anonymously)).await;
        }
        env.says(ada, ada, "/help").await;
        let markup: String =
            [group, ada].iter().flat_map(|&chat| env.messages(chat)).map(|m| m.markup).collect();
        for command in ["/new 4", "/export csv", "/stop now", "/settings help"] {
            let copyable = markup.matches(&format!("<code>{command}</code>")).count();
            assert!(copyable > 0 && copyable == markup.matches(command).count(), "{command}");
        }
    }
}

#[tokio::test]
async fn no_name_or_title_becomes_a_mention_a_command_or_a_link() {
    let mut env = TestEnv::new().await;
    let mut people = [0; 3];
    for (person, name) in people.iter_mut().zip(["@durov", "/forget", "evil.com"]) {
        *person = env.person(name, "en").await;
    }
    let group = env.group("t.me/x #tag @everyone", people[0]).await;
    env.sit(group, &people, "/new 1").await;
    env.play_out(&people).await;
    for command in ["/history", "/top", "/stats", "/export", "/review"] {
        env.says(people[0], group, command).await;
        env.says(people[0], people[0], command).await;
    }
    let shown: Vec<_> = env
        .sandbox
        .look(|world| world.calls().iter().filter_map(|call| call.message.clone()).collect());
    assert!(shown.iter().any(|message| plain(&message.text).contains("evil.com")));
    let mut live: Vec<_> = shown.iter().flat_map(Message::tappable_parts).collect();
    live.retain(|part| part != "/top");
    assert_eq!(live, [""; 0]);
}

#[tokio::test]
async fn a_table_goes_on_in_the_main_chat_once_topics_are_switched_off() {
    for is_told_by_a_command in [true, false] {
        let mut env = TestEnv::new().await;
        let (group, people @ [anya, ..]) = env.friends().await;
        for (person, command) in people.into_iter().zip(["/new 2", "/join", "/join"]) {
            env.act(|world| world.write(person, group, command, in_topic(7))).await;
        }
        env.act(|world| world.switch_topics_off(group)).await;
        if is_told_by_a_command {
            env.says(anya, group, "/table").await;
            assert_shows(&env.last(group), RU.round(1, 4));
        }
        env.play_out(&people).await;
        assert_eq!(env.finished_rounds(group), [1, 2, 3, 4]);
        assert_shows(&env.last(group), ru!("match-over"));
    }
}

#[tokio::test]
async fn a_command_among_a_posts_comments_is_answered_there_and_its_table_stays_there() {
    let mut env = TestEnv::new().await;
    let (group, people @ [anya, borya, vera]) = env.friends().await;
    let post = env.act(|world| world.post_in_channel(group, anya, "Играем?")).await;
    for (person, command) in [(anya, "/join"), (anya, "/new 1"), (borya, "/join"), (vera, "/join")]
    {
        env.act(|world| world.write(person, group, command, replying_to(post))).await;
    }
    env.restart().await;
    env.play_out(&people).await;
    let result = env.last(group);
    env.act(|world| world.write(anya, group, "/rules", replying_to(result.id))).await;
    env.taps(anya, group, ru!("button-rematch")).await;
    let threads: Vec<_> = env.messages(group).into_iter().skip(1).map(|m| m.thread).collect();
    assert_eq!(threads, [Some(post); 7]);
}

#[tokio::test]
async fn a_private_chat_is_answered_in_the_topic_that_its_person_uses() {
    let mut env = TestEnv::new().await;
    let ada = env.briefed_person("Ada", "en").await;
    for (topic, command) in [(5, "/rules"), (6, "/new 1")] {
        env.act(|world| world.write(ada, ada, command, in_topic(topic))).await;
        assert_eq!(env.last(ada).topic, Some(topic));
    }
    env.make_move(&[ada]).await;

    // A table elsewhere must still reach her once that topic is gone.
    env.act(|world| world.delete_topic(ada, 6)).await;
    let group = env.group("Friday", ada).await;
    env.says(ada, group, "/new 1").await;
    env.says(ada, group, "/begin").await;
    assert_eq!((env.hand(ada).topic, env.play_out(&[ada]).await), (None, 2));
}

#[tokio::test]
async fn a_channels_direct_messages_are_no_group() {
    let mut env = TestEnv::new().await;
    let ada = env.stranger("Ada", "en");
    let chat = env.act(|world| world.add_direct_messages("News", ada)).await;
    env.says(ada, chat, &format!("/new@{BOT_NAME}")).await;
    let stored = env.count("SELECT (SELECT count(*) FROM chats) + (SELECT count(*) FROM people)");
    assert_eq!((env.calls_of("sendmessage"), stored), (0, 0));
}

#[tokio::test]
async fn an_album_gets_one_reply() {
    let mut env = TestEnv::new().await;
    let ada = env.person("Ada", "en").await;
    for albums in 1..=2 {
        env.act(|world| world.send_album(ada, 4)).await;
        assert_eq!(env.messages(ada).len(), 1 + albums);
    }
}

#[tokio::test(start_paused = true)]
async fn a_renamed_bot_answers_to_its_new_name_and_links_to_it() {
    let mut env = TestEnv::simulated(&[]).await;
    let (group, [anya, ..]) = env.friends().await;
    env.wait(10.0).await;
    env.act(|world| world.bot_name = "second_bot".into()).await;
    assert_shows(&env.asks(anya, group, "/new@second_bot").await, ru!("lobby-open"));

    env.act(|world| world.bot_name = "third_bot".into()).await;
    env.wait(60.0).await;
    let welcome = env.asks(anya, anya, "/start").await;
    let link = welcome.buttons.iter().flatten().find_map(|button| button.url.as_ref()).unwrap();
    assert!(link.starts_with("https://t.me/third_bot?"), "{link}");
}
