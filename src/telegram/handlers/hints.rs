//! A hint in a solo game.

use super::visit::{Answer, Handled, Visit};
use crate::{
    game::Illegal,
    table::{Command, Refusal, Table},
    telegram::render::{self, Notice, questions},
};

impl Visit<'_> {
    /// `/hint`, which can mean only the solo game.
    pub async fn hint_at_solo_game(&self) -> Handled {
        let tables = self.services.host.tables_at(self.place).await?;
        // It would mark a game at which they are not looking.
        if tables.iter().any(|table| table.is_lesson) {
            return Err(Notice::HintInLesson.into());
        }
        let solo = tables.iter().find(|table| table.is_solo_game());
        let none = if tables.is_empty() && !self.in_group() {
            Notice::NoGameToHint
        } else {
            Notice::SoloOnly
        };
        self.hint(solo.ok_or(none)?, false).await
    }

    /// A match's first hint marks it, so its player must have `agreed` to that.
    pub async fn hint(&self, table: &Table, agreed: bool) -> Handled {
        let sitting = table.sitting().filter(|_| table.is_solo_game());
        let (sitting, by) = (sitting.ok_or(Notice::SoloOnly)?, self.person()?.id);
        let seat = sitting.known_seat(by).ok_or(Notice::Refused(Refusal::NotSeated))?;
        if let Some((turn, _)) = table.turn().filter(|&(turn, _)| turn != seat) {
            let refusal = Refusal::Illegal(Illegal::OutOfTurn { turn });
            return Err(self.explain(table, refusal).await?.into());
        }
        let (view, turn) =
            (sitting.game.seat_view(seat), sitting.game.public_view().moves_by(seat));
        self.turn.give_way();
        // So that asking twice gives one answer.
        let seed = (table.id.0 as u64) << 16 | u64::from(turn);
        let hint = self.services.thinkers.hint(view.clone(), seed).await.ok_or(Notice::Failed)?;
        // The mark is stored before the hint is shown. Where there is no choice, none is due.
        if !hint.tells_nothing() {
            if !agreed && !sitting.is_hinted {
                return Ok(self.reply(questions::hint(self.language, table.id)));
            }
            self.command(table.id, Command::Hint { turn }).await?;
        }
        let text = render::hint::text(&self.scene(table).await?, &view, &hint);
        if self.is_tap {
            return Ok(Answer::Alert(text));
        }
        let answer = self.reply(render::hint::message(&text));
        self.services.host.bring_down(table.id, self.place).await?;
        Ok(answer)
    }
}
