//! The real binary, killed at random moments while tables play as fast as they can.
//!
//! `KILLS=200` sets how often. The moments follow from a seed, but what the process is doing at each
//! depends on real timing.

use std::{
    collections::{HashMap, hash_map::Entry},
    time::{Duration, Instant},
};

use alenkin::{game::Move, testing::World};
use rand::{RngExt, SeedableRng, rngs::StdRng};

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
}

impl Players {
    fn play(&mut self, world: &mut World, rooms: &[Room]) {
        self.unanswered.retain(|&(tap, person, turn, choice)| {
            let toast = world.answer(tap).map(|answer| answer.text.as_deref().unwrap_or_default());
            self.acknowledged
                .extend(toast.is_some_and(is_acknowledgement).then_some((person, turn, choice)));
            toast.is_none()
        });
        let people: Vec<_> = rooms.iter().flat_map(|room| room.people.iter().copied()).collect();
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
    process.start_bot();
    let (mut rooms, mut players) = (create_rooms(&process).await, Players::default());
    let mut poll = tokio::time::interval(Duration::from_millis(5));
    let mut kills_with_updates = 0;
    for _ in 0..kills {
        let dies_at = Instant::now() + LONGEST_LIFE.mul_f64(rng.random());
        while Instant::now() < dies_at {
            open_tables(&process, &mut rooms);
            process.sandbox.act(|world| players.play(world, &rooms));
            poll.tick().await;
        }
        process.kill();
        kills_with_updates += u64::from(!process.sandbox.look(World::is_confirmed));
        process.start_bot();
    }

    // Nobody helps the bot: every match must end by the buttons that it shows of its own accord.
    let mut db = Database::open(&process.database_file());
    let (mut made, mut moved_at) = (0, Instant::now());
    while !process.sandbox.look(World::is_confirmed) || db.tables().iter().any(|t| t.is_open()) {
        process.sandbox.act(|world| players.play(world, &rooms));
        if players.asked.len() > made {
            (made, moved_at) = (players.asked.len(), Instant::now());
        }
        assert!(moved_at.elapsed() < TIMEOUT, "stuck: {:?}\n{}", db.tables(), process.log());
        poll.tick().await;
    }
    let tables = db.tables();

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
    assert!(db.is_sound() && !players.acknowledged.is_empty());
    for room in &rooms {
        let played = tables
            .iter()
            .filter(|table| db.stored_match(table.id).unwrap().seat_of(room.people[0]).is_some());
        let played = played.count();
        process.until(|world| results(world, room.chat) >= played).await;
    }
    println!(
        "{kills} kills, {kills_with_updates} of them with updates in hand; {} matches, all played out; \
         {moves} moves; {} taps, {} of them acknowledged and none of those lost",
        tables.len(),
        players.asked.len(),
        players.acknowledged.len(),
    );
}
