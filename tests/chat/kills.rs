//! The real binary, killed at random moments while tables play as fast as they can.
//!
//! `KILLS=200` sets how often. The moments follow from a seed, but what the process is doing at each
//! is up to the machine.

use std::{
    collections::{HashMap, hash_map::Entry},
    time::{Duration, Instant},
};

use alenkin::{game::Move, testing::World};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    books::{Books, Turn, read_button},
    machine::Machine,
    setting,
    stage::{PATIENCE, is_acknowledgement, prompts},
};

/// What CI does.
const QUICK_KILLS: u64 = 10;
/// The people of each group. Computers take the other seats.
const GROUPS: [usize; 6] = [3, 3, 3, 3, 2, 1];
const SOLO_PLAYERS: usize = 4;
/// The bot starts within this time, so some kills fall on its start and most on its play.
const LONGEST_LIFE: Duration = Duration::from_millis(900);

struct Venue {
    chat: i64,
    people: Vec<i64>,
    /// The results that it had seen when it last asked for a match.
    results: Option<usize>,
}

#[derive(Default)]
struct Players {
    unanswered: Vec<(usize, i64, Turn, Move)>,
    /// A turn is tapped once: a tap that the bot dies on must come again by itself.
    asked: HashMap<(i64, Turn), Move>,
    acknowledged: Vec<(i64, Turn, Move)>,
}

impl Players {
    fn play(&mut self, world: &mut World, venues: &[Venue]) {
        self.unanswered.retain(|&(tap, person, turn, choice)| {
            let toast = world.answer(tap).map(|answer| answer.text.as_deref().unwrap_or_default());
            self.acknowledged
                .extend(toast.is_some_and(is_acknowledgement).then_some((person, turn, choice)));
            toast.is_none()
        });
        let people: Vec<_> = venues.iter().flat_map(|venue| venue.people.iter().copied()).collect();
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
    world.messages(chat).filter(|message| message.text.starts_with('🏁')).count()
}

/// Asks for a match wherever a result has come since the last was asked for.
fn open_tables(machine: &Machine, venues: &mut [Venue]) {
    for venue in venues {
        let seen = Some(machine.sandbox.look(|world| results(world, venue.chat)));
        if std::mem::replace(&mut venue.results, seen) != seen {
            machine.says(venue.people[0], venue.chat, "/new 6");
            venue.people[1..].iter().for_each(|&person| machine.says(person, venue.chat, "/join"));
            if venue.chat < 0 && venue.people.len() < 3 {
                machine.says(venue.people[0], venue.chat, "/begin");
            }
        }
    }
}

async fn gather(machine: &Machine) -> Vec<Venue> {
    let mut venues = Vec::new();
    for (index, seats) in GROUPS.into_iter().chain([1; SOLO_PLAYERS]).enumerate() {
        let mut people = Vec::new();
        for _ in 0..seats {
            people.push(machine.greeted("Sam").await);
        }
        let chat = if index < GROUPS.len() { machine.group(people[0]).await } else { people[0] };
        venues.push(Venue { chat, people, results: None });
    }
    venues
}

#[tokio::test(flavor = "multi_thread")]
async fn random_kills_lose_no_move_and_leave_no_table_stuck() {
    let kills = setting("KILLS").unwrap_or(QUICK_KILLS);
    let mut rng = StdRng::seed_from_u64(setting("SEED").unwrap_or(1));
    let mut machine = Machine::new().await;
    machine.start_bot();
    let (mut venues, mut players) = (gather(&machine).await, Players::default());
    let mut beat = tokio::time::interval(Duration::from_millis(5));
    let mut taps_in_hand = 0;
    for _ in 0..kills {
        let dies_at = Instant::now() + LONGEST_LIFE.mul_f64(rng.random());
        while Instant::now() < dies_at {
            open_tables(&machine, &mut venues);
            machine.sandbox.act(|world| players.play(world, &venues));
            beat.tick().await;
        }
        machine.kill();
        taps_in_hand += u64::from(!machine.sandbox.look(World::is_confirmed));
        machine.start_bot();
    }

    // Nobody helps the bot: every match must end by the buttons that it shows of its own accord.
    let mut books = Books::open(&machine.database_file());
    let (mut made, mut moved_at) = (0, Instant::now());
    while !machine.sandbox.look(World::is_confirmed) || books.tables().iter().any(|t| t.is_open()) {
        machine.sandbox.act(|world| players.play(world, &venues));
        if players.asked.len() > made {
            (made, moved_at) = (players.asked.len(), Instant::now());
        }
        assert!(moved_at.elapsed() < PATIENCE, "stuck: {:?}\n{}", books.tables(), machine.log());
        beat.tick().await;
    }
    let tables = books.tables();

    for &(person, turn, choice) in &players.acknowledged {
        assert_eq!(books.move_by(person, turn), Some(choice), "{turn:?} was acknowledged");
    }
    let mut moves = 0;
    for table in &tables {
        let stored = books.stored_match(table.id).unwrap();
        assert_eq!(stored.game.public_view().turn(), None);
        moves += stored.moves.len();
        for made in stored.moves.iter().filter(|made| made.author == "person") {
            let key =
                (stored.holder(made.seat).unwrap(), Turn { table: table.id, number: made.turn });
            assert_eq!(players.asked.get(&key), Some(&made.choice));
        }
    }
    assert!(books.is_sound() && !players.acknowledged.is_empty());
    for venue in &venues {
        let played = tables.iter().filter(|table| {
            books.stored_match(table.id).unwrap().seat_of(venue.people[0]).is_some()
        });
        let played = played.count();
        machine.until(|world| results(world, venue.chat) >= played).await;
    }
    println!(
        "{kills} kills, {taps_in_hand} of them with updates in hand; {} matches, all played out; \
         {moves} moves; {} taps, {} of them acknowledged and none of those lost",
        tables.len(),
        players.asked.len(),
        players.acknowledged.len(),
    );
}
