//! The rule-based player against two that move at random, and at a table of its own kind.

use alenkin::{
    ai,
    game::{Match, Rules, Seat, Sheet},
    testing::Draw,
};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

const MATCHES: u32 = 3_000;

fn play(seed: u32, thinks: impl Fn(Seat) -> bool) -> Sheet {
    let mut rng = StdRng::seed_from_u64(seed.into());
    let draw = Draw::random(Rules::default(), &mut rng);
    let mut game =
        Match::new(Rules::default(), draw.first_dealer, draw.deals).expect("a fitting draw");
    while let Some(seat) = game.public_view().turn() {
        let view = game.seat_view(seat);
        let choice = if thinks(seat) {
            ai::rule_based_move(&view)
        } else {
            view.legal_moves().choose(&mut rng).copied()
        };
        game.apply(seat, choice.expect("a move")).expect("a legal move");
    }
    game.public_view().sheet()
}

/// The mean of a figure over the matches, with its 95% interval.
fn mean(sheets: &[Sheet], figure: impl Fn(&Sheet) -> f64) -> String {
    let count = f64::from(MATCHES);
    let mean = sheets.iter().map(&figure).sum::<f64>() / count;
    let variance =
        sheets.iter().map(|sheet| (figure(sheet) - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.1} ± {:.1}", 1.96 * (variance / count).sqrt())
}

fn main() {
    let [me, left, right] = Seat::ALL;
    for (opponents, they_think) in [("random", false), ("rule-based", true)] {
        let sheets: Vec<_> =
            (0..MATCHES).map(|seed| play(seed, |seat| seat == me || they_think)).collect();
        let total = |sheet: &Sheet, seat| f64::from(sheet.totals()[seat]);
        let exact = |sheet: &Sheet| {
            sheet.rounds.iter().filter(|r| r.bids[me] == r.taken[me]).count() as f64
        };
        println!("against two {opponents} players, {MATCHES} standard matches");
        println!("  points        {}", mean(&sheets, |s| total(s, me)));
        println!(
            "  margin        {}",
            mean(&sheets, |s| total(s, me) - (total(s, left) + total(s, right)) / 2.0)
        );
        println!(
            "  wins, %       {}",
            mean(&sheets, |s| 100.0 * f64::from(s.winners().contains(&me)))
        );
        println!("  exact bids, % {}", mean(&sheets, |s| 100.0 * exact(s) / 22.0));
    }
}
