//! The real binary, killed at random moments while tables play as fast as they can on both faces.
//!
//! `KILLS=200` sets how often. The moments follow from a seed, but what the process is doing at each
//! depends on real timing.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use alenkin::{game::Move, testing::World};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::harness::*;

/// The number of kills when `KILLS` is not set.
const QUICK_KILLS: u64 = 10;
/// The people of each group. Computers take the other seats.
const GROUPS: [usize; 6] = [3, 3, 3, 3, 2, 1];
const SOLO_PLAYERS: usize = 4;
/// The bot starts within this time, so some kills fall on its start and most on its play.
const LONGEST_LIFE: Duration = Duration::from_millis(900);

struct Room {
    chat: i64,
    people: Vec<i64>,
    /// How many results the chat had when its people last opened a table.
    results: Option<usize>,
}

#[derive(Default)]
struct Players {
    unanswered: Vec<(usize, i64, Turn, Move)>,
    /// Each turn is tapped only once, so a tap that a kill interrupts must be handled after the restart.
    asked: HashMap<(i64, Turn), Move>,
    acknowledged: Vec<(i64, Turn, Move)>,
    acknowledged_in_app: usize,
}

/// Every other person plays at the graphic table.
fn in_app(person: i64) -> bool {
    person % 2 == 0
}

/// Moves whenever a view offers it. After a lost answer it asks again, and sends the same move if that is
/// still offered.
async fn play_in_app(person: i64, init_data: String, api: String, players: Arc<Mutex<Players>>) {
    let client = reqwest::Client::builder().no_proxy().timeout(TIMEOUT).build().unwrap();
    let call = async |request: reqwest::RequestBuilder| {
        let answer = request.header("authorization", format!("tma {init_data}")).send().await;
        answer.ok()?.error_for_status().ok()?.json::<Value>().await.ok()
    };
    let play_a_match = async || {
        let table = call(client.get(&api)).await?["tables"][0]["id"].as_i64()?;
        let mut view = call(client.get(format!("{api}/{table}"))).await?;
        while view["phase"] != "over" {
            let request = match view["commands"].as_array()?.iter().find(|it| it["kind"] == "move")
            {
                Some(command) => {
                    let turn = Turn { table, number: command["turn"].as_u64()? as usize };
                    let choice = command["choice"].as_str()?.parse().unwrap();
                    players.lock().unwrap().asked.insert((person, turn), choice);
                    let request = client.post(format!("{api}/{table}/commands")).json(command);
                    view = call(request).await?;
                    let mut players = players.lock().unwrap();
                    players.acknowledged.push((person, turn, choice));
                    players.acknowledged_in_app += 1;
                    continue;
                }
                None => client.get(format!("{api}/{table}?after={}", view["version"])),
            };
            view = call(request).await?;
        }
        Some(())
    };
    loop {
        play_a_match().await;
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

impl Players {
    fn play(&mut self, world: &mut World, rooms: &[Room]) {
        self.unanswered.retain(|&(tap, person, turn, choice)| {
            let toast = world.answer(tap).map(|answer| answer.text.as_deref().unwrap_or_default());
            self.acknowledged
                .extend(toast.is_some_and(is_acknowledgement).then_some((person, turn, choice)));
            toast.is_none()
        });
        let people = rooms.iter().flat_map(|room| room.people.iter().copied());
        let people: Vec<_> = people.filter(|&person| !in_app(person)).collect();
        let due: Vec<_> =
            prompts(world, &people).map(|(hand, data)| (hand.chat, hand.id, data)).collect();
        for (person, message, data) in due {
            let (turn, choice) = read_button(&data).unwrap();
            if let Entry::Vacant(unasked) = self.asked.entry((person, turn)) {
                self.unanswered.push((
                    world.tap(person, person, message, &data),
                    person,
                    turn,
                    choice,
                ));
                unasked.insert(choice);
            }
        }
    }
}

fn results(world: &World, chat: i64) -> usize {
    let heading = en!("match-over");
    world.messages(chat).filter(|message| message.text.starts_with(heading)).count()
}

/// Asks for a match wherever a result has come since the last was asked for.
fn open_tables(process: &BotProcess, rooms: &mut [Room]) {
    for room in rooms {
        let seen = Some(process.sandbox.look(|world| results(world, room.chat)));
        if std::mem::replace(&mut room.results, seen) != seen {
            process.says(room.people[0], room.chat, "/new 6");
            room.people[1..].iter().for_each(|&person| process.says(person, room.chat, "/join"));
            if room.chat < 0 && room.people.len() < 3 {
                process.says(room.people[0], room.chat, "/begin");
            }
        }
    }
}

async fn create_rooms(process: &BotProcess) -> Vec<Room> {
    let mut rooms = Vec::new();
    for (index, seats) in GROUPS.into_iter().chain([1; SOLO_PLAYERS]).enumerate() {
        let mut people = Vec::new();
        for _ in 0..seats {
            people.push(process.person("Sam").await);
        }
        let chat = if index < GROUPS.len() { process.group(people[0]).await } else { people[0] };
        rooms.push(Room { chat, people, results: None });
    }
    rooms
}

#[tokio::test(flavor = "multi_thread")]
async fn random_kills_lose_no_move_and_leave_no_table_stuck() {
    let kills = env_number("KILLS").unwrap_or(QUICK_KILLS);
    let mut rng = StdRng::seed_from_u64(env_number("SEED").unwrap_or(1));
    let mut process = BotProcess::new().await;
    // On a real disk, so that some kills fall within a sync.
    process.folder = tempfile::tempdir().unwrap();
    let port = Port::new();
    let settings = format!("ALENKIN_APP_URL={APP_URL}\nALENKIN_APP_LISTEN={}", port.address);
    process.start_with(&settings);
    let (mut rooms, players) = (create_rooms(&process).await, Arc::<Mutex<Players>>::default());
    let mut pages = tokio::task::JoinSet::new();
    for &person in rooms.iter().flat_map(|room| &room.people).filter(|&&person| in_app(person)) {
        let init_data = process.sandbox.look(|world| world.init_data(person, None));
        let api = format!("{}/app/api/tables", port.url());
        pages.spawn(play_in_app(person, init_data, api, players.clone()));
    }
    let mut poll = tokio::time::interval(Duration::from_millis(5));
    let mut kills_with_updates = 0;
    for _ in 0..kills {
        let dies_at = Instant::now() + LONGEST_LIFE.mul_f64(rng.random());
        while Instant::now() < dies_at {
            open_tables(&process, &mut rooms);
            process.sandbox.act(|world| players.lock().unwrap().play(world, &rooms));
            poll.tick().await;
        }
        process.kill();
        kills_with_updates += u64::from(!process.sandbox.look(World::is_confirmed));
        process.start_with(&settings);
    }

    // Nobody helps the bot: every match must end by the buttons that it shows of its own accord.
    let mut db = Database::open(&process.database_file());
    let (mut made, mut moved_at) = (0, Instant::now());
    while !process.sandbox.look(World::is_confirmed) || db.tables().iter().any(|t| t.is_open()) {
        process.sandbox.act(|world| players.lock().unwrap().play(world, &rooms));
        let asked = players.lock().unwrap().asked.len();
        if asked > made {
            (made, moved_at) = (asked, Instant::now());
        }
        assert!(moved_at.elapsed() < TIMEOUT, "stuck: {:?}\n{}", db.tables(), process.log());
        poll.tick().await;
    }
    pages.shutdown().await;
    let (tables, players) = (db.tables(), std::mem::take(&mut *players.lock().unwrap()));

    for &(person, turn, choice) in &players.acknowledged {
        assert_eq!(db.move_by(person, turn), Some(choice), "{turn:?} was acknowledged");
    }
    let mut moves = 0;
    for table in &tables {
        let stored = db.stored_match(table.id).unwrap();
        assert_eq!(stored.game.public_view().turn(), None);
        moves += stored.moves.len();
        for made in stored.moves.iter().filter(|made| made.author == "person") {
            let key =
                (stored.holder(made.seat).unwrap(), Turn { table: table.id, number: made.turn });
            assert_eq!(players.asked.get(&key), Some(&made.choice));
        }
    }
    assert!(db.is_sound());
    assert!((1..players.acknowledged.len()).contains(&players.acknowledged_in_app));
    for room in &rooms {
        let played = tables
            .iter()
            .filter(|table| db.stored_match(table.id).unwrap().seat_of(room.people[0]).is_some());
        let played = played.count();
        process.until(|world| results(world, room.chat) >= played).await;
    }
    println!(
        "{kills} kills, {kills_with_updates} of them with updates in hand; {} matches, all played out; \
         {moves} moves; {} asked for, {} of them acknowledged ({} in the app) and none of those lost",
        tables.len(),
        players.asked.len(),
        players.acknowledged.len(),
        players.acknowledged_in_app,
    );
}
