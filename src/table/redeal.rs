//! New deals for a match in play: after a restore, and when a solo game's length changes.

use std::mem;

use super::{
    DrawSource, Event, MatchState, Post, Rejection, Setting, Settings, Stage, Step, Table,
};
use crate::game::{Commitment, Rules};

impl MatchState {
    pub fn was_restored_this_round(&self) -> bool {
        self.turn_state.restored_in == Some(self.game.public_view().round().number())
    }
}

impl Table {
    /// Whether a restore may have changed the cards on which the player on turn is about to bid.
    pub fn is_just_redealt(&self) -> bool {
        self.match_state().is_some_and(|state| {
            state.was_restored_this_round()
                && state.game.public_view().round().is_bidding()
                && state.turn_state.turn.stage == Stage::Fresh
        })
    }
}

impl Step {
    /// Redeals the unplayed rounds of a restored match, since its players may have seen them after the
    /// backup was taken. The lesson and a deal of the day keep their cards, which are everybody's.
    pub(super) fn recover(&mut self, draws: &DrawSource) {
        let keeps_cards = self.table.is_lesson || self.table.daily.is_some();
        if !mem::take(&mut self.table.is_restored) || keeps_cards {
            return;
        }
        let (rules, is_shared) = (self.table.setup.rules, !self.table.home.is_solo());
        let Ok(state) = self.match_state() else { return };
        let round = state.game.public_view().round();
        let (number, has_begun) = (round.number(), round.moves().next().is_some());
        state.turn_state.restored_in = Some(number);
        state.seats.people().into_iter().for_each(|person| self.alert(person));
        self.redeal(rules, number - u8::from(!has_begun), draws);
        self.events.push(Event::Restored);
        self.posts.extend(is_shared.then_some(Post::Restored));
    }

    pub(super) fn set_up_solo_game(
        &mut self,
        setting: Setting,
        draws: &DrawSource,
    ) -> Result<(), Rejection> {
        if !self.table.is_untouched_solo_game() || !setting.is_match_rule() {
            return Err(Rejection::AlreadyStarted);
        }
        let before = self.table.setup.rules;
        self.table.setup = Settings::from(self.table.setup).with(setting).setup;
        let rules = self.table.setup.rules;
        if rules != before {
            // The first round has one card at any length, and the player has seen it.
            let kept = if rules.top() == before.top() { rules.rounds() } else { 1 };
            self.redeal(rules, kept, draws);
        }
        self.events.push(Event::SettingChosen(setting));
        Ok(())
    }

    /// Keeps the moves, and the deals of the first `kept` rounds. New deals get a new commitment.
    fn redeal(&mut self, rules: Rules, kept: u8, draws: &DrawSource) {
        let Ok(state) = self.match_state() else { return };
        let mut deals = state.game.deals()[..kept.into()].to_vec();
        if kept < rules.rounds() {
            let draw = draws(rules);
            deals.extend(&draw.deals[kept.into()..]);
            state.salt = Some(draw.salt);
        }
        state.game = state.game.with_deals(rules, deals);
        state.commitment = state.salt.map(|salt| Commitment::of_match(&state.game, &salt));
        self.events.push(Event::Redealt);
    }
}
