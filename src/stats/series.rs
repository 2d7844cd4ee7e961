//! The running score of matches in a row.

use std::cmp::Reverse;

use crate::table::{PersonId, Player, TableId};

/// How one seat has ended one match.
#[derive(Clone, Copy, Debug)]
pub struct SeriesResult {
    pub table: TableId,
    pub player: Player,
    pub total: u16,
    pub won: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub matches: u32,
    /// Best first: by wins, and then by points.
    pub scores: Vec<SeriesScore>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeriesScore {
    pub player: Player,
    pub played: u32,
    pub wins: u32,
    pub points: u32,
    /// How many of the latest matches they have played without sitting one out.
    in_a_row: u32,
    last_total: u16,
}

impl Series {
    /// `results` are those of the matches that were played out, oldest first.
    pub fn of(results: &[SeriesResult]) -> Self {
        let mut series = Self::default();
        for seats in results.chunk_by(|a, b| a.table == b.table) {
            series.matches += 1;
            for score in &mut series.scores {
                if seats.iter().all(|seat| seat.player != score.player) {
                    score.in_a_row = 0;
                }
            }
            seats.iter().for_each(|&seat| series.add(seat));
        }
        series.scores.sort_by_key(|score| Reverse((score.wins, score.points)));
        series
    }

    fn add(&mut self, SeriesResult { player, total, won, .. }: SeriesResult) {
        let index = self.scores.iter().position(|score| score.player == player);
        let index = index.unwrap_or_else(|| {
            let (played, wins, points, in_a_row, last_total) = Default::default();
            self.scores.push(SeriesScore { player, played, wins, points, in_a_row, last_total });
            self.scores.len() - 1
        });
        let score = &mut self.scores[index];
        score.played += 1;
        score.wins += u32::from(won);
        score.points += u32::from(total);
        score.in_a_row += 1;
        score.last_total = total;
    }

    /// Who has played the most matches in a row. Of equals, it is the one who scored least in the last.
    pub fn longest_player(&self) -> Option<PersonId> {
        let people = self.scores.iter().filter(|score| score.player.person().is_some());
        people.max_by_key(|score| (score.in_a_row, Reverse(score.last_total)))?.player.person()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each match is its people and their totals. The first of them wins.
    fn series(matches: &[[(i64, u16); 3]]) -> Series {
        let results = (1..).zip(matches).flat_map(|(id, seats)| {
            seats.iter().enumerate().map(move |(seat, &(person, total))| SeriesResult {
                table: TableId(id),
                player: Player::Person(PersonId(person)),
                total,
                won: seat == 0,
            })
        });
        Series::of(&Vec::from_iter(results))
    }

    #[test]
    fn it_counts_everyone_who_has_played_by_wins_and_then_points() {
        let found = series(&[[(1, 40), (2, 30), (3, 5)], [(4, 35), (2, 30), (1, 0)]]);
        let line = |score: &SeriesScore| {
            (score.player.person().unwrap().0, score.played, score.wins, score.points)
        };
        assert_eq!(found.matches, 2);
        assert_eq!(
            Vec::from_iter(found.scores.iter().map(line)),
            [(1, 2, 1, 40), (4, 1, 1, 35), (2, 2, 0, 60), (3, 1, 0, 5)]
        );
    }

    #[test]
    fn the_longest_run_gives_way_and_of_equal_runs_the_lowest_total() {
        let matches = [
            [(1, 40), (2, 30), (3, 5)],
            [(1, 50), (2, 30), (4, 0)],
            [(1, 50), (3, 30), (4, 0)],
            [(3, 50), (2, 0), (4, 10)],
        ];
        let longest = [1, 2, 3, 4].map(|count| series(&matches[..count]).longest_player());
        assert_eq!(longest, [3, 2, 1, 4].map(|id| Some(PersonId(id))));
    }
}
