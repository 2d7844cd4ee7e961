//! The moves of computer seats and stand-ins. They enter by the table's queue, like anyone's.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};

use super::Host;
use crate::{
    ai::Level,
    game::{Move, SeatView},
    table::{Input, Table},
};

/// Chooses a computer's move.
pub type ChooseMove = dyn Fn(SeatView, Level) -> BoxFuture<'static, Option<Move>> + Send + Sync;

impl Host {
    pub(super) fn play_for_computer(self: &Arc<Self>, table: &Table) {
        let (Some((seat, seat_of)), Some(sitting), true) =
            (table.turn(), table.sitting(), table.awaits_computer())
        else {
            return;
        };
        let (host, id, view) = (self.clone(), table.id, sitting.game.seat_view(seat));
        let (level, scripted) = (table.level_of(seat), table.scripted_move());
        self.work.spawn(async move {
            let (turn, legal) = (view.public().moves_by(seat), view.legal_moves());
            let thinking = AssertUnwindSafe(async {
                match scripted {
                    None => (host.fates.choose_move)(view, level).await,
                    scripted => scripted,
                }
            });
            let thought = thinking.catch_unwind().await.ok().flatten();
            let choice = thought.filter(|choice| legal.contains(choice)).unwrap_or_else(|| {
                log::error!(
                    "the computer at table {} found no move, and makes any legal one",
                    id.0
                );
                legal[0]
            });
            // A refusal means that the table has moved on, as when its player is back meanwhile.
            let applied = host.apply(id, Input::ComputerMove { seat_of, turn, choice }).await;
            host.retry_if_stalled(id, &applied);
        });
    }
}
