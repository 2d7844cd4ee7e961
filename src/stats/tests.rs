use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::{
    credit::{ChosenMove, Credit},
    *,
};
use crate::{
    ai::Level,
    game::{BySeat, RoundScore, Rules, Seat, Sheet, points},
    table::{EndStatus, PersonId, Player, SeatHolder, Seats},
};

const A: PersonId = PersonId(1);
const B: PersonId = PersonId(2);
const C: PersonId = PersonId(3);
const D: PersonId = PersonId(4);

/// Each round of a match with a largest hand of 2, as bids and tricks taken. Seat 0 wins, and
/// seat 2 is last.
const ROUNDS: [([u8; 3], [u8; 3]); 4] = [
    ([0, 1, 1], [0, 1, 0]),
    ([2, 1, 0], [0, 2, 0]),
    ([2, 0, 1], [2, 0, 0]),
    ([1, 0, 1], [1, 0, 0]),
];

/// Each seat's makers of its six moves, a letter each: a person, `s` for a stand-in, `x` for a computer.
/// With fewer letters, the match is stopped.
fn ended(seats: [&str; 3]) -> EndedMatch {
    let rules = Rules::default().with_top(2).unwrap();
    // The number of each round's bids and chosen cards, for seat 0.
    let numbers = [0, 6, 9, 15, 18, 24];
    let (mut holders, mut moves) = (Vec::<SeatHolder>::new(), Vec::new());
    for (turn, number) in numbers.into_iter().enumerate().take(seats[0].len()) {
        for (seat, makers) in Seat::ALL.into_iter().zip(seats) {
            let (number, letter) = (number + u16::from(seat.number()), makers.as_bytes()[turn]);
            let person = |letter: u8| Player::Person(PersonId((letter - b'A' + 1).into()));
            let holder = holders.iter().rfind(|one| one.seat == seat).map(|one| one.player);
            let player = match letter {
                b's' => holder.unwrap_or(person(b'A' + seat.number())),
                b'x' => Player::Computer(seat.number() % 2),
                _ => person(letter),
            };
            if holder != Some(player) {
                let from_move = if turn == 0 { 0 } else { number };
                holders.push(SeatHolder {
                    seat,
                    player,
                    from_move,
                    own_moves: 0,
                    stand_in_moves: 0,
                });
            }
            moves.push(ChosenMove { number, seat, is_by_person: letter.is_ascii_uppercase() });
        }
    }
    let score = |(round, (bids, taken)): (u8, ([u8; 3], [u8; 3]))| {
        let (bids, taken) = (BySeat(bids), BySeat(taken));
        let points =
            BySeat::from_fn(|seat| points(bids[seat], taken[seat]) * rules.multiplier(round));
        RoundScore { bids, taken, points }
    };
    let played = [0, 1, 1, 2, 2, 3, 4][seats[0].len()];
    let sheet = Sheet { rules, rounds: (1..).zip(ROUNDS).take(played).map(score).collect() };
    EndedMatch {
        sheet,
        seats: Seats::from_holders(holders).unwrap(),
        moves,
        end_statuses: BySeat::default(),
        removed: Vec::new(),
        level: Level::Expert,
        is_hinted: false,
    }
}

fn credit(verdict: &Verdict, person: PersonId) -> &Credit {
    verdict.credit(person).unwrap()
}

fn player_stats(matches: &[EndedMatch], person: PersonId) -> PlayerStats {
    let mut player_stats = PlayerStats::default();
    matches.iter().for_each(|ended| player_stats.add(credit(&ended.verdict(), person)));
    player_stats
}

/// Their place, which is 0 if they have walked out, and how they have done against whom.
fn outcome(ended: &EndedMatch, person: PersonId) -> (Option<u8>, Vec<(PersonId, Ordering)>) {
    let verdict = ended.verdict();
    let mut meetings = verdict.meetings(credit(&verdict, person));
    meetings.sort();
    let place = match verdict.outcome(person) {
        _ if verdict.opposition != Opposition::People => None,
        Outcome::Placed(place) => Some(place),
        Outcome::Forfeited(_) => Some(0),
        _ => None,
    };
    (place, meetings)
}

const UNDISTURBED: [&str; 3] = ["AAAAAA", "BBBBBB", "CCCCCC"];

#[test]
fn an_undisturbed_match_counts_whole() {
    let played = ended(UNDISTURBED);
    assert_eq!(played.sheet.totals().0, [95, 42, 5]);
    assert_eq!([A, B, C].map(|person| outcome(&played, person).0), [1, 2, 3].map(Some));
    assert_eq!(outcome(&played, B).1, [(A, Less), (C, Greater)]);
    let own = player_stats(&[played, ended(UNDISTURBED)], A);
    assert_eq!((own.matches, own.wins, own.win_streak.best), (2, 2, 2));
    assert_eq!((own.exact_streak.now, own.exact_streak.best), (2, 3));
    assert_eq!(
        own.bids[..2],
        [Bids { exact: 4, over: 0, under: 0 }, Bids { exact: 2, over: 0, under: 2 }]
    );
    assert_eq!((own.scores.len(), own.scores[0].sum, own.scores[0].best), (1, 190, 95));
}

#[test]
fn a_missed_turn_costs_its_round_and_the_score_but_not_the_win() {
    for makers in ["AAAAsA", "AAAAAs"] {
        let own = player_stats(&[ended([makers, "BBBBBB", "CCCCCC"])], A);
        assert_eq!((own.wins, own.all_bids().rounds(), own.scores.len()), (1, 3, 0), "{makers}");
    }
}

#[test]
fn whoever_walks_out_loses_however_their_seat_does() {
    for makers in ["AAAAAx", "AAAAss", "AssssA", "AAxxxD", "AAAxxA"] {
        let played = ended([makers, "BBBBBB", "CCCCCC"]);
        assert_eq!(outcome(&played, A), (Some(0), vec![(B, Less), (C, Less)]), "{makers}");
        let own = player_stats(&[ended(UNDISTURBED), played], A);
        assert_eq!(
            (own.matches, own.wins, own.win_streak.now, own.scores[0].matches),
            (2, 1, 0, 1)
        );
    }
    let blocked = EndedMatch {
        end_statuses: BySeat([EndStatus::Away; 3]),
        ..ended(["AAAAAs", "BBBBBB", "CCCCCC"])
    };
    assert_eq!([A, B].map(|person| outcome(&blocked, person).0), [Some(0), Some(2)]);
    assert_eq!(outcome(&ended(["AAxxAA", "BBBBBB", "CCCCCC"]), A).0, Some(1));
    assert_eq!(outcome(&ended(["AAAAAA", "BBBBBx", "CCCCss"]), C).1, [(A, Less), (B, Less)]);
}

#[test]
fn a_seat_that_is_taken_over_brings_its_place_only_with_most_of_its_moves() {
    let late = ended(["AAxxxD", "BBBBBB", "CCCCCC"]);
    assert_eq!(outcome(&late, D), (None, vec![]));
    let own = player_stats(&[late], D);
    assert_eq!((own.matches, own.all_bids().rounds()), (0, 1));
    let early = ended(["ADDDDD", "BBBBBB", "CCCCCC"]);
    assert_eq!(outcome(&early, D), (Some(1), vec![(A, Greater), (B, Greater), (C, Greater)]));
}

#[test]
fn computers_and_people_who_never_move_are_no_rivals() {
    let alone = ended(["AAAAAA", "xxxxxx", "ssssss"]);
    assert_eq!(alone.verdict().opposition, Opposition::Computers(Level::Expert));
    assert_eq!((alone.verdict().credits.len(), outcome(&alone, A)), (1, (None, vec![])));
    assert_eq!(outcome(&ended(["AAAAAA", "BBBBBB", "xxxxxx"]), B), (Some(2), vec![(A, Less)]));
}

/// Stopped after this many moves a seat. B leads after the first round, and A after the third, with C last.
fn stopped(moves: usize, end_statuses: [EndStatus; 3]) -> EndedMatch {
    EndedMatch {
        end_statuses: BySeat(end_statuses),
        ..ended(UNDISTURBED.map(|makers| &makers[..moves]))
    }
}

#[test]
fn a_match_that_is_conceded_in_its_triple_half_is_decided_as_it_stands() {
    use EndStatus::*;
    for (end_statuses, places) in [
        ([Stayed, Stayed, Stayed], None),
        ([Stopped, Stayed, Stayed], None),
        ([Away, Away, Away], None),
        ([Away, Stopped, Stayed], None),
        ([Stayed, Stayed, Stopped], Some([1, 2, 0])),
        ([Stayed, Stopped, Stayed], Some([1, 0, 3])),
        ([Stopped, Stayed, Away], Some([1, 2, 0])),
        ([Away, Stayed, Stopped], Some([0, 2, 0])),
    ] {
        let outcomes = [A, B, C].map(|person| outcome(&stopped(5, end_statuses), person));
        assert!(
            outcomes.iter().all(|(_, met)| met.len() == places.map_or(0, |_| 2)),
            "{end_statuses:?}"
        );
        assert_eq!(outcomes.map(|(own, _)| own), places.map_or([None; 3], |all| all.map(Some)));
    }
    let left = ended(["AAAAx", "BBBBB", "CCCCC"]);
    assert_eq!(outcome(&left, A), (Some(0), vec![(B, Less), (C, Less)]));
    let own = player_stats(&[stopped(5, [Stayed, Stayed, Stopped])], A);
    assert_eq!((own.matches, own.wins, own.unfinished, own.scores.len()), (1, 1, 0, 0));
}

#[test]
fn an_early_stop_counts_only_against_someone_who_has_left_while_behind() {
    use EndStatus::*;
    for person in [A, B, C] {
        assert_eq!(outcome(&stopped(2, [Stopped, Stayed, Away]), person), (None, vec![]));
    }
    assert_eq!(outcome(&ended(["AA", "Bx", "CC"]), B), (None, vec![]));
    assert_eq!(outcome(&ended(["Ax", "BB", "CC"]), A), (None, vec![(B, Less)]));
}

#[test]
fn fleeing_from_computers_ends_a_run_of_wins_only_when_late_and_behind() {
    let run = |seats: [&str; 3], person| {
        let won = if person == A { "AAAAAA" } else { "BBBBBB" };
        let fled = EndedMatch { end_statuses: BySeat([EndStatus::Stopped; 3]), ..ended(seats) };
        let own = player_stats(&[ended([won, "xxxxxx", "ssssss"]), fled], person);
        assert_eq!((own.matches, own.unfinished), (1, 1));
        own.win_streak.now
    };
    assert_eq!(run(["AA", "xx", "ss"], A), 1);
    assert_eq!(run(["AAAAA", "xxxxx", "sssss"], A), 1);
    assert_eq!(run(["xxxxx", "BBBBB", "sssss"], B), 0);
}

#[test]
fn someone_whom_an_admin_removes_keeps_their_seats_place() {
    let played = EndedMatch { removed: vec![A], ..ended(["AAAxxx", "BBBBBB", "CCCCCC"]) };
    assert_eq!(outcome(&played, A), (Some(1), vec![(B, Greater), (C, Greater)]));
}

#[test]
fn scores_of_other_rules_or_with_hints_stand_apart() {
    let mut wild = ended(UNDISTURBED);
    wild.sheet.rules.must_trump = true;
    let own = player_stats(
        &[ended(UNDISTURBED), wild, EndedMatch { is_hinted: true, ..ended(UNDISTURBED) }],
        B,
    );
    assert_eq!(own.scores.iter().map(|one| one.matches).collect::<Vec<_>>(), [1, 1, 1]);
}

#[test]
fn a_rating_moves_more_for_a_surprise_and_for_a_longer_match() {
    let new = Rating::default();
    let won = |own: Rating, tricks| own.after([(new, Greater, tricks); 2]);
    assert_eq!([132, 56, 20, 2].map(|tricks| won(new, tricks).points()), [1540, 1517, 1506, 1501]);
    assert_eq!(new.after([(new, Equal, 132)]).points(), 1500);
    let strong = won(new, 132);
    assert!(new.after([(strong, Greater, 132)]).value > new.after([(new, Greater, 132)]).value);
    assert!(strong.is_provisional() && !won(strong, 132).is_provisional());
    // Thirty taps.
    assert_eq!((0..15).fold(new, |own, _| won(own, 2)).points(), 1509);
}

/// Each person's score, rounded, and the tricks that it weighs.
fn in_league(ended: &EndedMatch) -> Vec<(PersonId, u8, u32)> {
    let line = |one: LeagueResult| (one.person, one.score.round() as u8, one.tricks);
    ended.verdict().league_results().into_iter().map(line).collect()
}

#[test]
fn a_match_scores_by_its_margins_against_people() {
    // The totals are 95, 42 and 5.
    assert_eq!(in_league(&ended(UNDISTURBED)), [(A, 100, 6), (B, 50, 6), (C, 0, 6)]);
    let mut close = ended(["AAAAAA", "BBBBBB", "xxxxxx"]);
    close.sheet.rounds[0].points.0[1] += 34;
    assert_eq!(in_league(&close), [(A, 70, 6), (B, 30, 6)]);
    assert_eq!(in_league(&ended(["AAAAAA", "xxxxxx", "ssssss"])), []);
}

#[test]
fn giving_up_weighs_the_whole_match_and_earns_a_rival_only_what_was_played() {
    use EndStatus::*;
    let walked_out = ended(["AAAAAx", "BBBBBB", "CCCCCC"]);
    assert_eq!(in_league(&walked_out), [(B, 100, 6), (C, 45, 6), (A, 0, 6)]);
    assert_eq!(in_league(&ended(["Axxxxx", "xxxxxx", "CCCCCC"])), [(C, 100, 1), (A, 0, 6)]);
    let conceded = stopped(5, [Stayed, Stayed, Stopped]);
    assert_eq!(in_league(&conceded)[2], (C, 0, 6));
    assert_eq!(in_league(&conceded)[0].2, 5);
    assert_eq!(in_league(&ended(["Ax", "BB", "CC"])), [(B, 100, 1), (A, 0, 6)]);
    assert_eq!(in_league(&stopped(5, [Stayed; 3])), []);
}

#[test]
fn a_substitute_is_compared_only_over_the_rounds_since_they_sat_down() {
    // The seat has made 90 of its 95 points since then, and B 30 of 42.
    let mut played = ended(["xxxDDD", "BBBBBB", "xxxxxx"]);
    assert_eq!(in_league(&played), [(D, 100, 3), (B, 0, 3)]);
    played.sheet.rounds[0].points.0[0] += 500;
    played.sheet.rounds[3].points.0[1] += 70;
    assert_eq!(in_league(&played), [(D, 40, 3), (B, 60, 3)]);
}

#[test]
fn a_month_is_led_by_how_well_people_do_once_they_have_played_enough() {
    let month = Board::Month(Month::from_code(202603).unwrap());
    let played = |count, score, tricks| {
        (0..count).fold(Standing::default(), |own: Standing, _| own.after(score, tricks))
    };
    let all = [played(20, 55.0, 132), played(3, 70.0, 132), played(15, 100.0, 2)];
    let lines =
        |board| ranked([A, B, C].into_iter().zip(all).map(|(who, one)| one.rank(who, board)));
    let ranking = lines(month);
    let line = |rank: &Rank| (rank.person, rank.place, rank.value, rank.is_qualified);
    assert_eq!(
        Vec::from_iter(ranking.iter().map(line)),
        [(B, 1, 650, true), (A, 2, 548, true), (C, 3, 593, false)]
    );
    assert_eq!((champions(&ranking), champions(&ranking[2..])), (vec![ranking[0]], vec![]));
    let day = Board::Day(crate::table::Day::from_code(20260306).unwrap());
    assert_eq!(lines(day)[1].person, C);
    let shared = ranked([A, B].map(|who| all[0].rank(who, month)));
    assert_eq!(champions(&shared).len(), 2);
    // The numbers that players are told.
    for (count, tricks) in [(2, 132), (5, 56), (14, 20)] {
        let qualifies = |count| played(count, 50.0, tricks).rank(A, month).is_qualified;
        assert!(qualifies(count) && !qualifies(count - 1), "{count}");
    }
}

#[test]
fn records_count_only_a_persons_own_rounds_among_people() {
    let feats = |makers| {
        let line = |record: Record| (record.feat, record.person, record.value);
        Vec::from_iter(ended(makers).verdict().feats().into_iter().map(line))
    };
    assert_eq!(feats(UNDISTURBED)[2], (Feat::Total(4), A, 95));
    assert_eq!(feats(UNDISTURBED)[0], (Feat::Bid, A, 2));
    assert_eq!(feats(["AAAAsA", "BBBBBB", "CCCCCC"])[2], (Feat::Total(4), B, 42));
    assert_eq!(feats(["AAAAAA", "xxxxxx", "ssssss"]), []);
    // A stand-in's part in the round that A misses does not join A's runs around it.
    assert_eq!(feats(["AsAAAA", "BBBBBB", "CCCCCC"])[1], (Feat::Run, A, 2));
}

#[test]
fn stored_news_stays_readable() {
    let stored = r#"{"changes":[{"person":1,"old_rating":1500,"rating":1540,"old_place":null,"place":1}],"records":[[{"feat":{"total":22},"person":1,"value":900},812],[{"feat":"bid","person":2,"value":7},6],[{"feat":"run","person":2,"value":9},8]],"champions":[202602,[2]]}"#;
    let news: News = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&news).unwrap(), stored);
}

#[test]
fn a_percentile_counts_the_others_who_have_scored_less() {
    let rank = |below, above| DailyRank { entrants: 5, below, above };
    assert_eq!(
        [rank(4, 0), rank(1, 1), rank(0, 0)].map(DailyRank::percentile),
        [100, 25, 0].map(Some)
    );
    assert_eq!(DailyRank { entrants: 1, below: 0, above: 0 }.percentile(), None);
}

#[test]
fn stored_figures_stay_readable() {
    let rest = r#",{"exact":0,"over":0,"under":0}"#.repeat(9);
    let stored = format!(
        r#"{{"matches":1,"wins":0,"unfinished":0,"win_streak":{{"now":0,"best":0}},"exact_streak":{{"now":2,"best":2}},"bids":[{{"exact":2,"over":0,"under":0}},{{"exact":1,"over":1,"under":0}}{rest}],"scores":[{{"rules":{{"top":2}},"hinted":false,"matches":1,"sum":42,"best":42}}]}}"#
    );
    assert_eq!(
        serde_json::from_str::<PlayerStats>(&stored).unwrap(),
        player_stats(&[ended(UNDISTURBED)], B)
    );
}
