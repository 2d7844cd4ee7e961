//! A move that is typed in private, and so names neither its table nor its turn.

use jiff::SignedDuration;

use super::{Answer, Handled, Request};
use crate::{
    service::Slot,
    table::{Command, Rejection, TableId, TableView},
    telegram::{
        inbound::{TypedMove, UserInput},
        render::{
            Notice,
            questions::{self, Reading},
        },
    },
};

/// A message that is this much older than the turn was meant for an earlier turn. A smaller gap may be
/// clock skew, and a far larger one means that a clock is wrong.
const EARLIER: std::ops::Range<SignedDuration> =
    SignedDuration::from_secs(5)..SignedDuration::from_hours(7 * 24);

impl Request<'_> {
    /// Plays a typed move. A quick repeat gets no answer, since the first one resends the hand.
    pub async fn typed(&self, typed: TypedMove) -> Handled {
        let (input, now) = (UserInput::Typed(typed.typed), self.bot.clock.uptime());
        self.unless_repeat(input, now, || self.play_typed(typed))
            .await
            .unwrap_or(Ok(Answer::Nothing))
    }

    async fn play_typed(&self, TypedMove { typed, message, sent_at }: TypedMove) -> Handled {
        if self.person()?.last_typed == Some(message) {
            return Ok(Answer::Nothing);
        }
        let mut tables = self.tables().await?;
        tables.retain(|table| table.match_view().is_some());
        // Put first the table that is waiting for them, so that a rejection is about that one.
        tables.sort_by_key(|table| (!table.awaits_viewer(), table.home.is_solo()));
        let (mut readings, mut rejection, mut is_sure) = (Vec::new(), None, true);
        for table in &tables {
            let (Some(state), Some(own)) = (table.match_view(), table.own()) else { continue };
            match typed.meaning(&own.cards) {
                _ if state.pause.is_some_and(|pause| pause.by.is_some()) => {
                    rejection.get_or_insert((table, Rejection::Paused));
                }
                Err(illegal) => drop(rejection.get_or_insert((table, Rejection::Illegal(illegal)))),
                Ok(meaning) => {
                    let is_late = EARLIER.contains(&state.turn.since.duration_since(sent_at));
                    is_sure &= meaning.is_sure && !is_late;
                    readings.push(Reading {
                        table: table.id,
                        table_name: self.name_of(table).await?,
                        turn: state.public.moves_by(own.cards.seat()),
                        moves: meaning.moves,
                    });
                }
            }
        }
        // A move that one table refuses is made at another only if that hand is the newest in the chat.
        if let ([only], Some(_)) = (&readings[..], rejection) {
            is_sure &= self.newest_hand(&tables).await? == Some(only.table);
        }
        match (&readings[..], rejection) {
            ([], None) => Err(Notice::NoTable),
            ([], Some((table, rejection))) => Err(self.explain(table, rejection).await?),
            ([Reading { table, turn, moves, .. }], _) if is_sure => {
                let command = Command::Move { turn: *turn, choice: moves[0], typed: Some(message) };
                // Their own message has pushed the hand up. Its new copy is the answer.
                if self.act(*table, command).await?.is_open() {
                    self.resend(*table).await?;
                }
                Ok(Answer::Nothing)
            }
            _ => Ok(self.reply(questions::which_move(self.language, &readings, tables.len() > 1))),
        }
    }

    pub async fn newest_hand(&self, tables: &[TableView]) -> Handled<Option<TableId>> {
        let (store, slot) = (&self.bot.service.chat_store, Slot::Hand(self.person()?.id));
        let mut hands = Vec::new();
        for table in tables {
            let hand = store.message(table.id, slot).await?;
            hands.push((hand.map(|hand| hand.message.0), table.id));
        }
        Ok(hands.into_iter().max().map(|(_, table)| table))
    }
}
