//! How often a league's formula puts a stronger player above a weaker one who plays twice as often, and
//! what a run of very short matches can gain. The computer levels are the players of known strength.
//!
//! It plays a pool of seeded matches for each kind of table, and draws the months from that pool.

use alenkin::{
    ai::{Level, choose_move},
    game::{Match, Rules},
    testing::{Draw, Rating, Standing, score_against},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rayon::prelude::*;

const POOL: u64 = 600;
const MONTHS: u32 = 5_000;
const TOPS: [u8; 3] = [11, 7, 4];

/// Each kind of month: the largest hands of its matches, and how many the stronger player plays.
const KINDS: [(&str, &[u8], usize); 5] = [
    ("8 of 22 rounds", &[11], 8),
    ("4 of 22 rounds", &[11], 4),
    ("12 of any length", &TOPS, 12),
    ("16 of 14 rounds", &[7], 16),
    ("24 of 8 rounds", &[4], 24),
];

/// One player's match.
#[derive(Clone, Copy)]
struct Played {
    tricks: u32,
    own: u16,
    rivals: [u16; 2],
}

impl Played {
    fn of(top: u8, totals: [u16; 3], seat: usize) -> Self {
        let rivals = [1, 2].map(|step| totals[(seat + step) % 3]);
        Self { tricks: u32::from(top) * u32::from(top + 1), own: totals[seat], rivals }
    }

    fn place_points(self) -> f64 {
        [3.0, 1.0, 0.0][self.rivals.iter().filter(|&&rival| rival > self.own).count()]
    }
}

type Formula = fn(&[Played]) -> f64;

const FORMULAS: [(&str, Formula); 5] = [
    ("sum of 3, 1, 0", |all| all.iter().map(|one| one.place_points()).sum()),
    ("their mean", |all| all.iter().map(|one| one.place_points()).sum::<f64>() / all.len() as f64),
    ("by tricks", |all| {
        let points: f64 = all.iter().map(|one| one.place_points() * f64::from(one.tricks)).sum();
        points / f64::from(all.iter().map(|one| one.tricks).sum::<u32>())
    }),
    ("the score", score),
    ("the rating", rating),
];

fn score(all: &[Played]) -> f64 {
    let add = |standing: Standing, one: &Played| {
        let [a, b] = one.rivals.map(|rival| score_against(one.own, rival));
        standing.after(a.midpoint(b), one.tricks)
    };
    all.iter().fold(Standing::default(), add).score()
}

/// Against rivals who stay at 1500.
fn rating(all: &[Played]) -> f64 {
    let add = |rating: Rating, one: &Played| {
        rating.after(one.rivals.map(|rival| (Rating::default(), one.own.cmp(&rival), one.tricks)))
    };
    all.iter().fold(Rating::default(), add).value
}

/// The totals of matches between these levels.
fn pool(levels: [Level; 3], top: u8) -> Vec<[u16; 3]> {
    let rules = Rules::default().with_top(top).expect("a usual length");
    let play = |number| {
        let mut rng = StdRng::seed_from_u64(u64::from(top) << 32 | number);
        let draw = Draw::random(rules, &mut rng);
        let mut game = Match::new(rules, draw.first_dealer, draw.deals).expect("a fitting draw");
        while let Some(seat) = game.public_view().turn() {
            let level = levels[usize::from(seat.number())];
            let choice = choose_move(&game.seat_view(seat), level, &mut rng).expect("a move");
            game.apply(seat, choice).expect("a legal move");
        }
        game.public_view().sheet().totals().0
    };
    (0..POOL).into_par_iter().map(play).collect()
}

fn pick<T: Copy>(all: &[T], rng: &mut StdRng) -> T {
    *all.choose(rng).expect("something to choose from")
}

/// One strong player in a group of weak ones. The weak one whom we follow is in half of their matches.
fn compare(strong: Level, weak: Level, rng: &mut StdRng) {
    let pools = TOPS.map(|top| (top, pool([strong, weak, weak], top), pool([weak; 3], top)));
    for (name, tops, count) in KINDS {
        let pools = Vec::from_iter(pools.iter().filter(|(top, ..)| tops.contains(top)));
        let mut ahead = [0; FORMULAS.len()];
        for _ in 0..MONTHS {
            let (mut stronger, mut weaker) = (Vec::new(), Vec::new());
            for number in 0..count {
                let (top, mixed, _) = pick(&pools, rng);
                let totals = pick(mixed, rng);
                stronger.push(Played::of(*top, totals, 0));
                weaker.extend(
                    (number % 2 == 0).then(|| Played::of(*top, totals, pick(&[1, 2], rng))),
                );
            }
            while weaker.len() < 2 * count {
                let (top, _, level) = pick(&pools, rng);
                let played = Played::of(*top, pick(level, rng), pick(&[0, 1, 2], rng));
                weaker.insert(rng.random_range(0..=weaker.len()), played);
            }
            for (ahead, (_, formula)) in ahead.iter_mut().zip(FORMULAS) {
                *ahead += u32::from(formula(&stronger) > formula(&weaker));
            }
        }
        let shares =
            ahead.map(|count| format!("{:>15.0}%", f64::from(100 * count) / f64::from(MONTHS)));
        println!("{:36}{}", format!("{strong} over {weak}, {name}"), shares.concat());
    }
}

/// Fifteen matches of two rounds among equals, after an even month of four full ones.
fn short_run(rng: &mut StdRng) {
    let (pool, even) = (pool([Level::Normal; 3], 1), Played::of(11, [600; 3], 0));
    let after = |run: [Played; 15]| [[even; 4].as_slice(), &run].concat();
    let runs = (0..MONTHS).map(|_| after([(); 15].map(|()| Played::of(1, pick(&pool, rng), 0))));
    let (runs, rigged) = (Vec::from_iter(runs), after([Played::of(1, [40, 0, 0], 0); 15]));
    println!(
        "\nThe gain of 30 taps in matches of two rounds: in the luckiest 1% of runs, and if all are won"
    );
    for (name, formula) in &FORMULAS[3..] {
        let mut gains = Vec::from_iter(runs.iter().map(|run| formula(run) - formula(&[even; 4])));
        gains.sort_by(f64::total_cmp);
        let most = formula(&rigged) - formula(&[even; 4]);
        println!("{name:36}{:>+16.1}{most:>+16.1}", gains[gains.len() * 99 / 100]);
    }
}

fn main() {
    let rng = &mut StdRng::seed_from_u64(1);
    println!("Of {MONTHS} months, how many end with the stronger player ahead");
    println!("{:36}{}", "", FORMULAS.map(|(name, _)| format!("{name:>16}")).concat());
    compare(Level::Expert, Level::Normal, rng);
    compare(Level::Normal, Level::Easy, rng);
    short_run(rng);
}
