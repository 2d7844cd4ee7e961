//! The deal of the day: a solo match against experts, with the same cards for everybody.

use sha2::{Digest, Sha256};

use super::{Phase, Setup, Table};
use crate::{
    ai::Level,
    game::{Match, Rules, Salt, Seat},
};

/// A solo player has the first seat.
pub const DAILY_SEAT: Seat = Seat::ALL[0];

pub fn daily_setup() -> Setup {
    let rules = Rules::default().with_top(4).expect("a match of eight rounds");
    Setup { rules, level: Level::Expert, ..Setup::default() }
}

/// The seed of the next move's search. It is the same for everybody, and secret like the day's salt.
pub fn daily_seed(salt: &Salt, game: &Match) -> u64 {
    let number = game.moves().count() as u16;
    let hash = Sha256::new().chain_update(salt).chain_update(number.to_le_bytes()).finalize();
    u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
}

impl Table {
    /// The seed with which the computer on turn must search, if this is a deal of the day.
    pub fn fixed_seed(&self) -> Option<u64> {
        let state = self.daily.and(self.match_state())?;
        Some(daily_seed(state.salt.as_ref()?, &state.game))
    }

    /// Whether it is a deal of the day that was stopped. Its cards are never shown, as others play them.
    pub fn is_given_up_daily(&self) -> bool {
        self.daily.is_some() && matches!(&self.phase, Phase::Over(state) if !state.is_played_out())
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::table::{Day, Draw, Home, Input, Opening, PersonId, TableId};

    #[test]
    fn it_keeps_the_days_cards_even_after_a_restore() {
        let (now, draw) = (Timestamp::UNIX_EPOCH, Draw::fair(daily_setup().rules));
        let opening = Opening {
            daily: Day::from_code(20260306).map(|day| (day, draw.clone())),
            ..Opening::new(Home::Solo(PersonId(1)), daily_setup())
        };
        let dealt = Table::open(TableId(1), opening, now, &Draw::fair).table;
        let restored = Table { is_restored: true, ..dealt.clone() };
        let restored = restored.step(Input::Recover, now, &Draw::fair).unwrap().unwrap().table;
        assert_eq!(restored.match_state().unwrap().game.deals(), draw.deals);
        assert!(dealt.fixed_seed().is_some() && restored.fixed_seed() == dealt.fixed_seed());
    }
}
