//! New deals for a match in play: after a restore, and when a solo game's length changes.

use std::mem;

use super::{DrawSource, Event, Post, Refusal, Setting, Settings, Sitting, Stage, Step, Table};
use crate::game::Rules;

impl Sitting {
    pub fn was_restored_this_round(&self) -> bool {
        self.flow.restored_in == Some(self.game.public_view().round().number())
    }
}

impl Table {
    /// Whether a restore may have changed the cards on which the player on turn is about to bid.
    pub fn is_just_redealt(&self) -> bool {
        self.sitting().is_some_and(|sitting| {
            sitting.was_restored_this_round()
                && sitting.game.public_view().round().is_bidding()
                && sitting.flow.turn.stage == Stage::Fresh
        })
    }
}

impl Step {
    /// The players of a restored match may have seen its later deals, in the play that was lost.
    pub(super) fn recover(&mut self, draws: &DrawSource) {
        if !mem::take(&mut self.table.is_restored) || self.table.is_lesson {
            return;
        }
        let (rules, in_group) = (self.table.setup.rules, self.table.place.is_group());
        let Ok(sitting) = self.sitting() else { return };
        let round = sitting.game.public_view().round();
        let (number, has_begun) = (round.number(), round.moves().next().is_some());
        sitting.flow.restored_in = Some(number);
        sitting.people().into_iter().for_each(|person| self.alert(person));
        self.redeal(rules, number - u8::from(!has_begun), draws);
        self.events.push(Event::Restored);
        self.posts.extend(in_group.then_some(Post::Restored));
    }

    pub(super) fn set_up_solo_game(
        &mut self,
        setting: Setting,
        draws: &DrawSource,
    ) -> Result<(), Refusal> {
        if !self.table.is_untouched_solo_game() || !setting.shapes_a_match() {
            return Err(Refusal::AlreadyStarted);
        }
        let before = self.table.setup.rules;
        self.table.setup = Settings::from(self.table.setup).with(setting).setup;
        let rules = self.table.setup.rules;
        if rules != before {
            // The first round has one card at any length, and the player has seen it.
            let kept = if rules.top() == before.top() { rules.rounds() } else { 1 };
            self.redeal(rules, kept, draws);
        }
        self.events.push(Event::Chosen(setting));
        Ok(())
    }

    /// Keeps the moves, and the deals of the first `kept` rounds. New deals get a new commitment.
    fn redeal(&mut self, rules: Rules, kept: u8, draws: &DrawSource) {
        let Ok(sitting) = self.sitting() else { return };
        let mut deals = sitting.game.deals()[..kept.into()].to_vec();
        if kept < rules.rounds() {
            let draw = draws(rules);
            deals.extend(&draw.deals[kept.into()..]);
            sitting.salt = Some(draw.salt);
        }
        sitting.game = sitting.game.with_deals(rules, deals);
        self.events.push(Event::Redealt);
    }
}
