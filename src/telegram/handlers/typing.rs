//! A move that is typed in private, and so names neither its table nor its turn.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{
    repeats::Gesture,
    visit::{Answer, Handled, Visit},
};
use crate::{
    table::{Command, MessageId, Player, Refusal, Slot, Table, TableId},
    telegram::{
        render::{
            Notice,
            questions::{self, Reading},
        },
        typed::Typed,
    },
};

/// A message that is this much older than a turn was meant for an earlier one. Less may be the difference
/// between two clocks, and far more means only that one of them is wrong.
const EARLIER: std::ops::Range<SignedDuration> =
    SignedDuration::from_secs(5)..SignedDuration::from_hours(7 * 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedMove {
    pub typed: Typed,
    pub message: MessageId,
    pub sent_at: Timestamp,
}

impl Visit<'_> {
    /// The hand that the first of two equal messages has brought answers both.
    pub async fn typed(&self, typed: TypedMove) -> Handled {
        let (gesture, now) = (Gesture::Typed(typed.typed), self.services.clock.uptime());
        self.unless_repeat(gesture, now, self.play_typed(typed))
            .await
            .unwrap_or(Ok(Answer::Nothing))
    }

    async fn play_typed(&self, TypedMove { typed, message, sent_at }: TypedMove) -> Handled {
        let (person, host) = (self.person()?, &self.services.host);
        if person.last_typed == Some(message) {
            return Ok(Answer::Nothing);
        }
        let mut tables = host.tables_at(self.place).await?;
        tables.retain(|table| table.sitting().is_some());
        // A refusal speaks of the table that is waiting for them, if any is.
        tables.sort_by_key(|table| {
            (table.awaited_person() != Some(person.id), !table.place.is_group())
        });
        let (mut readings, mut refusal, mut is_sure) = (Vec::new(), None, true);
        for table in &tables {
            let Some(sitting) = table.sitting() else { continue };
            let Some(seat) = sitting.seat_of(Player::Person(person.id)) else { continue };
            let view = sitting.game.seat_view(seat);
            match typed.meaning(&view) {
                _ if sitting.paused_by().is_some() => {
                    refusal.get_or_insert((table, Refusal::Paused));
                }
                Err(illegal) => drop(refusal.get_or_insert((table, Refusal::Illegal(illegal)))),
                Ok(meaning) => {
                    let is_late =
                        EARLIER.contains(&sitting.flow.turn.since.duration_since(sent_at));
                    is_sure &= meaning.is_sure && !is_late;
                    readings.push(Reading {
                        table: table.id,
                        table_name: self.name_of(table).await?,
                        turn: view.public().moves_by(seat),
                        moves: meaning.moves,
                    });
                }
            }
        }
        // What one table has just refused must not land at another that they are not looking at.
        if let ([only], Some(_)) = (&readings[..], refusal) {
            is_sure &= self.newest_hand(&tables).await? == Some(only.table);
        }
        match (&readings[..], refusal) {
            ([], None) => Err(Notice::NoTable.into()),
            ([], Some((table, refusal))) => Err(self.explain(table, refusal).await?.into()),
            ([Reading { table, turn, moves, .. }], _) if is_sure => {
                let command = Command::Move { turn: *turn, choice: moves[0], typed: Some(message) };
                // Their own message has pushed the hand up. Its new copy is the answer.
                if self.command(*table, command).await?.is_open() {
                    host.bring_down(*table, self.place).await?;
                }
                Ok(Answer::Nothing)
            }
            _ => Ok(self.reply(questions::which_move(self.language, &readings, tables.len() > 1))),
        }
    }

    async fn newest_hand(&self, tables: &[Arc<Table>]) -> Handled<Option<TableId>> {
        let mut hands = Vec::new();
        for table in tables {
            let hand = self.services.store.message(table.id, Slot::Hand(self.person()?.id)).await?;
            hands.push((hand.map(|hand| hand.message.0), table.id));
        }
        Ok(hands.into_iter().max().map(|(_, table)| table))
    }
}
