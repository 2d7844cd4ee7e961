//! The rules, checked against recorded matches and seeded random ones.

use alenkin::{
    ai::{self, Level},
    game::{Call, Cards, Deal, Match, Move, Play, Record, Rules, Seat, Sixes},
    testing::{Draw, rule_based_move},
};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::{Value, json};

/// A random match under random house rules, which can be replayed over other deals.
struct RandomMatch {
    seed: u64,
    rules: Rules,
    draw: Draw,
    moves: Vec<(Seat, Move)>,
    game: Match,
    rng: StdRng,
}

impl RandomMatch {
    /// Plays to the end, calling `check` before every move.
    fn play(seed: u64, mut check: impl FnMut(&mut Self)) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let top = if seed < 8 { 11 } else { rng.random_range(1..=11) };
        let mut rules = Rules::default().with_top(top).unwrap();
        rules.sixes = if seed & 1 == 0 { Sixes::Free } else { Sixes::Wild };
        (rules.must_trump, rules.fixed_dealer) = (seed & 2 != 0, seed & 4 != 0);
        let draw = Draw::random(rules, &mut rng);
        let game = Match::new(rules, draw.first_dealer, draw.deals.clone()).unwrap();
        let mut this = Self { seed, rules, draw, moves: Vec::new(), game, rng };
        while let Some(seat) = this.game.public_view().turn() {
            assert!(this.moves.len() < 462, "seed {seed}: the match does not end");
            check(&mut this);
            let choice = *this.game.seat_view(seat).legal_moves().choose(&mut this.rng).unwrap();
            this.game.apply(seat, choice).unwrap();
            this.moves.push((seat, choice));
        }
        this
    }

    fn round(&self) -> usize {
        usize::from(self.game.public_view().round().number() - 1)
    }

    fn played(&self, seat: Seat) -> Cards {
        let round = self.game.public_view().round();
        let plays = round.tricks().iter().chain([round.trick()]).flat_map(|trick| trick.plays());
        plays.filter(|(by, _)| *by == seat).map(|(_, play)| play.card).collect()
    }

    /// The same position with everything that `viewer` cannot see dealt afresh, or `None` if the new
    /// cards would have made an earlier play illegal.
    fn redealt(&mut self, viewer: Seat) -> Option<Match> {
        let dealt = self.draw.deals[self.round()];
        let known =
            Seat::ALL.map(|seat| if seat == viewer { dealt.hand(seat) } else { self.played(seat) });
        let mut unseen: Vec<_> =
            (Cards::DECK - known[0] - known[1] - known[2]).into_iter().collect();
        unseen.shuffle(&mut self.rng);
        let size = dealt.hand(viewer).len();
        let hands = known.map(|cards| cards | unseen.drain(..size - cards.len()).collect());
        let mut deals = Draw::random(self.rules, &mut self.rng).deals;
        deals[..self.round()].copy_from_slice(&self.draw.deals[..self.round()]);
        deals[self.round()] = Deal::new(hands).unwrap();
        let mut other = Match::new(self.rules, self.draw.first_dealer, deals).unwrap();
        self.moves.iter().try_for_each(|&(seat, choice)| other.apply(seat, choice)).ok()?;
        Some(other)
    }
}

#[test]
fn every_recorded_match_gives_its_result() {
    let lines: Vec<_> = include_str!("data/records.jsonl").lines().collect();
    assert_eq!(lines.len(), 25);
    for (number, line) in (1..).zip(lines) {
        let case: Value = serde_json::from_str(line).unwrap();
        let sheet = Record::from_json(&case["record"].to_string()).unwrap().replay().unwrap();
        let rounds = sheet
            .rounds
            .iter()
            .map(|round| json!({"taken": round.taken.0, "points": round.points.0}));
        let winners: Vec<_> = sheet.winners().into_iter().map(Seat::number).collect();
        let result = json!({"rounds": Vec::from_iter(rounds), "totals": sheet.totals().0, "winners": winners});
        assert_eq!(result, case["result"], "line {number}");
    }
}

#[test]
fn no_card_is_lost() {
    for seed in 0..48 {
        RandomMatch::play(seed, |this| {
            for seat in Seat::ALL {
                let (held, played) = (this.game.seat_view(seat).hand(), this.played(seat));
                assert!((held & played).is_empty(), "seed {seed}");
                assert_eq!(held | played, this.draw.deals[this.round()].hand(seat), "seed {seed}");
            }
        });
    }
}

#[test]
fn exactly_the_listed_moves_are_accepted() {
    let calls = [None, Some(Call::Take), Some(Call::Blank)];
    let plays =
        Cards::DECK.into_iter().flat_map(|card| calls.map(|call| Move::Play(Play { card, call })));
    let every_move: Vec<_> = (0..=12).chain([255]).map(Move::Bid).chain(plays).collect();
    for seed in 0..16 {
        RandomMatch::play(seed, |this| {
            for seat in Seat::ALL {
                let mut trial = this.game.clone();
                let accepts = |&choice: &Move| {
                    let accepted = trial.apply(seat, choice).is_ok();
                    if accepted {
                        trial = this.game.clone();
                    }
                    accepted
                };
                let accepted: Vec<_> = every_move.iter().copied().filter(accepts).collect();
                assert_eq!(accepted, this.game.seat_view(seat).legal_moves(), "seed {seed}");
                assert_eq!(trial, this.game, "seed {seed}: a refused move changed the match");
            }
        });
    }
}

#[test]
fn every_match_ends_and_its_record_replays() {
    for seed in 0..96 {
        let RandomMatch { rules, moves, mut game, draw, .. } = RandomMatch::play(seed, |_| {});
        let tricks: usize = rules.hand_sizes().map(usize::from).sum();
        assert_eq!(moves.len(), 3 * (tricks + usize::from(rules.rounds())), "seed {seed}");
        assert!(
            Seat::ALL.iter().all(|&seat| game.apply(seat, Move::Bid(0)).is_err()),
            "seed {seed}"
        );

        let view = game.public_view();
        for (round, next) in view.rounds().zip(view.rounds().skip(1)) {
            let last_taker = round.tricks().last().unwrap().taker();
            let due = if rules.fixed_dealer { draw.first_dealer } else { last_taker };
            assert_eq!(next.dealer(), due, "seed {seed}");
        }
        let written = Record::new(&game, ["A", "B", "C"].map(String::from)).to_json();
        let sheet = Record::from_json(&written).unwrap().replay().unwrap();
        assert!(sheet == view.sheet() && !sheet.winners().is_empty(), "seed {seed}");
    }
}

#[test]
fn swapping_unseen_cards_changes_no_view_and_no_computers_move() {
    let (mut compared, mut decided) = (0, 0);
    for seed in 0..16 {
        RandomMatch::play(seed, |this| {
            let viewer = Seat::ALL[this.rng.random_range(0..3)];
            let Some(other) = this.redealt(viewer).filter(|other| *other != this.game) else {
                return;
            };
            let (ours, theirs) = (this.game.seat_view(viewer), other.seat_view(viewer));
            assert_eq!(other.public_view(), this.game.public_view(), "seed {}", this.seed);
            assert_eq!(ours, theirs, "seed {}", this.seed);
            if this.game.public_view().turn() == Some(viewer) {
                // A debug build takes long over an expert's move.
                let level = match decided % 90 {
                    0 => Level::Expert,
                    turn if turn % 3 == 0 => Level::Easy,
                    _ => Level::Normal,
                };
                let choose = |view| ai::choose_move(view, level, &mut StdRng::seed_from_u64(seed));
                let choice = choose(&ours).unwrap();
                assert!(ours.legal_moves().contains(&choice), "seed {seed}");
                assert_eq!(choose(&theirs), Some(choice), "seed {seed}");
                decided += 1;
            }
            compared += 1;
        });
    }
    assert!(compared > 2_000 && decided > 600, "only {compared} positions were compared");
}

#[test]
fn a_computer_makes_a_legal_move_on_its_turn_under_every_house_rule() {
    for seed in 0..48 {
        RandomMatch::play(seed, |this| {
            for view in Seat::ALL.map(|seat| this.game.seat_view(seat)) {
                for choice in
                    [rule_based_move(&view), ai::choose_move(&view, Level::Normal, &mut this.rng)]
                {
                    match choice {
                        Some(choice) => {
                            assert!(view.legal_moves().contains(&choice), "seed {seed}")
                        }
                        None => assert_eq!(view.legal_moves(), [], "seed {seed}"),
                    }
                }
            }
        });
    }
}
