//! Saving a table's step: the moves, the new state and the posts owed, in one transaction.

use jiff::{Timestamp, tz::TimeZone};
use sqlx::{SqliteConnection, query};

use super::{Result, StoreError, counting, line, notation, settings};
use crate::{
    game::{RoundScore, Seat},
    stats::{self, Month},
    table::{
        Event, Guest, Language, Phase, Player, Post, Presence, Sitting, Step, Table, TableId,
        Tenure,
    },
};

pub(super) async fn save(db: &mut SqliteConnection, step: &Step, zone: &TimeZone) -> Result<()> {
    let (now, month) = (step.now.as_millisecond(), Month::of(step.now, zone));
    let mut saver = Saver { db, table: &step.table, now, month };
    saver.table().await?;
    for &event in &step.events {
        saver.event(event).await?;
    }
    for &post in &step.posts {
        add_post(saver.db, step.table.id, post).await?;
    }
    Ok(())
}

/// The caller must first take the table off the `postless` cache.
pub(super) async fn add_post(db: &mut SqliteConnection, table: TableId, post: Post) -> Result<()> {
    let insert = query("INSERT INTO posts (table_id, post) VALUES (?, ?)");
    insert.bind(table.0).bind(notation::json(&post)).execute(db).await?;
    Ok(())
}

struct Saver<'a> {
    db: &'a mut SqliteConnection,
    table: &'a Table,
    now: i64,
    month: Month,
}

impl<'a> Saver<'a> {
    fn id(&self) -> TableId {
        self.table.id
    }

    fn sitting(&self) -> &'a Sitting {
        self.table.sitting().expect("only a dealt table has the events of a match")
    }

    async fn table(&mut self) -> Result<()> {
        let table = self.table;
        let (group, person) = notation::write_chat(table.place.chat);
        let saved = query(
            "INSERT INTO tables (id, chat_id, topic, person_id, phase, rules, begun_by,
                                 rematch_of, wake_at, version, opened_at, changed_at, cut_off_at,
                                 number, pace, language, active_at, unfolded, lapsed, flow, level,
                                 lesson, comments_on)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11, ?12,
                    ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22
             -- A solo game that an erasure has deleted must not come back.
             WHERE ?10 = 1 OR EXISTS (SELECT 1 FROM tables WHERE id = ?1)
             ON CONFLICT (id) DO UPDATE
             SET phase = ?5, rules = ?6, begun_by = ?7, wake_at = ?9, version = ?10,
                 changed_at = ?11, cut_off_at = ?12, number = ?13, pace = ?14, language = ?15,
                 active_at = ?16, unfolded = ?17, lapsed = ?18, flow = ?19, level = ?20,
                 comments_on = ?22, restored = 0
             WHERE version = ?10 - 1",
        )
        .bind(table.id.0)
        .bind(group)
        .bind(table.place.topic)
        .bind(person)
        .bind(match table.phase {
            Phase::Lobby(_) => "lobby",
            Phase::Closed { .. } => "closed",
            Phase::Playing(_) => "playing",
            Phase::Over(_) => "over",
        })
        .bind(notation::json(&table.setup.rules))
        .bind(table.lobby().and_then(|lobby| lobby.begun_by).map(|person| person.0))
        .bind(table.lobby().and_then(|lobby| lobby.previous).map(|previous| previous.table.0))
        .bind(table.wake_at().map(Timestamp::as_millisecond))
        .bind(table.version)
        .bind(self.now)
        .bind(table.cut_off.map(Timestamp::as_millisecond))
        .bind(table.number)
        .bind(table.setup.pace.word())
        .bind(table.setup.language.map(Language::code))
        .bind(table.lobby().map(|lobby| lobby.active_at.as_millisecond()))
        .bind(table.lobby().is_some_and(|lobby| lobby.unfolded))
        .bind(table.phase == Phase::Closed { lapsed: true })
        .bind(table.sitting().map(|sitting| notation::json(&sitting.flow)))
        .bind(table.setup.level.word())
        .bind(table.is_lesson)
        .bind(table.comments_on.map(|post| post.0))
        .execute(&mut *self.db)
        .await?;
        if saved.rows_affected() == 1 { Ok(()) } else { Err(StoreError::Overtaken(table.id)) }
    }

    async fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::SeatsChanged => self.guests().await,
            Event::Dealt | Event::Redealt => self.deal().await,
            Event::Chosen(setting) => {
                settings::choose(self.db, self.table.place.chat, setting).await.map(drop)
            }
            Event::SeatTaken(index) => self.holder(index).await,
            Event::Typed { by, message } => {
                let update = query("UPDATE people SET last_typed = ? WHERE id = ?");
                update.bind(message.0).bind(by.0).execute(&mut *self.db).await?;
                Ok(())
            }
            Event::Moved { number, seat, choice, author } => {
                query(
                    "INSERT INTO moves (match_id, number, seat, choice, author, made_at)
                     VALUES (?, ?, ?, ?, ?, ?)",
                )
                .bind(self.id().0)
                .bind(number)
                .bind(seat.number())
                .bind(choice.to_string())
                .bind(author.word())
                .bind(self.now)
                .execute(&mut *self.db)
                .await?;
                Ok(())
            }
            Event::Hinted => self.run("UPDATE matches SET hinted = 1 WHERE id = ?").await,
            Event::RoundEnded { round, score } => self.round(round, score).await,
            Event::MatchEnded { is_history } => {
                self.guests().await?;
                self.ending().await?;
                if is_history { self.results().await } else { Ok(()) }
            }
            Event::ReachChanged => self.absences().await,
            Event::NoticesChanged | Event::Reconnected | Event::Restored => Ok(()),
            Event::PostsExpired => self.run("DELETE FROM posts WHERE table_id = ?").await,
        }
    }

    /// Runs a statement whose one parameter is the table's id.
    async fn run(&mut self, statement: &'static str) -> Result<()> {
        query(statement).bind(self.id().0).execute(&mut *self.db).await?;
        Ok(())
    }

    async fn absences(&mut self) -> Result<()> {
        self.run("DELETE FROM absences WHERE table_id = ?").await?;
        let sitting = self.sitting();
        for seat in Seat::ALL {
            if let (Player::Person(person), true) =
                (sitting.players[seat], sitting.unreachable[seat])
            {
                let insert = query("INSERT INTO absences (table_id, person_id) VALUES (?, ?)");
                insert.bind(self.id().0).bind(person.0).execute(&mut *self.db).await?;
            }
        }
        Ok(())
    }

    async fn guests(&mut self) -> Result<()> {
        self.run("DELETE FROM guests WHERE table_id = ?").await?;
        let guests = match &self.table.phase {
            Phase::Lobby(lobby) => lobby.guests.clone(),
            Phase::Playing(sitting) => {
                let (presence, seen_at) = (Presence::Ready, sitting.flow.turn.since);
                sitting
                    .people()
                    .into_iter()
                    .map(|person| Guest { person, presence, seen_at })
                    .collect()
            }
            Phase::Closed { .. } | Phase::Over(_) => Vec::new(),
        };
        for (position, guest) in (0..3).zip(guests) {
            let (presence, until) = match guest.presence {
                Presence::Expected => ("expected", None),
                Presence::Waiting { until } => ("waiting", Some(until)),
                Presence::Ready => ("ready", None),
                Presence::Invited { until } => ("invited", Some(until)),
                Presence::Asked { until } => ("asked", Some(until)),
            };
            query(
                "INSERT INTO guests (table_id, position, person_id, presence, waiting_until, seen_at)
                 VALUES (?, ?, ?, ?, ?, ?)",
            )
            .bind(self.id().0)
            .bind(position)
            .bind(guest.person.0)
            .bind(presence)
            .bind(until.map(Timestamp::as_millisecond))
            .bind(guest.seen_at.as_millisecond())
            .execute(&mut *self.db)
            .await?;
            line::leave(self.db, self.table.place, guest.person).await?;
        }
        Ok(())
    }

    async fn deal(&mut self) -> Result<()> {
        let sitting = self.sitting();
        query(
            "INSERT INTO matches (id, kind, status, rules, first_dealer, salt, committed, deals,
                                  started_at)
             VALUES (?1, ?2, 'playing', ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (id) DO UPDATE SET rules = ?3, salt = ?5, committed = ?6, deals = ?7",
        )
        .bind(self.id().0)
        .bind(match self.table.place.is_group() {
            true => "group",
            false if self.table.is_lesson => "lesson",
            false => "solo",
        })
        .bind(notation::json(&self.table.setup.rules))
        .bind(sitting.game.first_dealer().number())
        .bind(sitting.salt.map(Vec::from).unwrap_or_default())
        .bind(sitting.salt.is_some())
        .bind(notation::write_deals(sitting.game.deals()))
        .bind(self.now)
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    async fn holder(&mut self, index: usize) -> Result<()> {
        let Tenure { seat, player, from_move, .. } = self.sitting().tenures[index];
        let (person, computer) = match player {
            Player::Person(person) => (Some(person.0), None),
            Player::Computer(computer) => (None, Some(computer)),
        };
        query(
            "INSERT INTO seat_holders (match_id, number, seat, from_move, person_id, computer)
             VALUES (?, ?, ?, ?, ?, ?)",
        )
        .bind(self.id().0)
        .bind(index as i64)
        .bind(seat.number())
        .bind(from_move)
        .bind(person)
        .bind(computer)
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    async fn round(&mut self, round: u8, score: RoundScore) -> Result<()> {
        for seat in Seat::ALL {
            query(
                "INSERT INTO round_results (match_id, round, seat, hand_size, bid, taken, points)
                 VALUES (?, ?, ?, ?, ?, ?, ?)",
            )
            .bind(self.id().0)
            .bind(round)
            .bind(seat.number())
            .bind(self.table.setup.rules.hand_size(round))
            .bind(score.bids[seat])
            .bind(score.taken[seat])
            .bind(score.points[seat])
            .execute(&mut *self.db)
            .await?;
        }
        Ok(())
    }

    async fn ending(&mut self) -> Result<()> {
        query("UPDATE matches SET status = ?, last_taker = ?, ended_at = ? WHERE id = ?")
            .bind(if self.sitting().is_played_out() { "finished" } else { "stopped" })
            .bind(self.table.as_previous().map(|previous| previous.last_taker.number()))
            .bind(self.now)
            .bind(self.id().0)
            .execute(&mut *self.db)
            .await?;
        Ok(())
    }

    async fn results(&mut self) -> Result<()> {
        let (sitting, winners) = (self.sitting(), stats::winners(self.table));
        let sheet = sitting.game.public_view().sheet();
        for (seat, player) in sitting.players.iter() {
            query(
                "INSERT INTO match_results
                     (match_id, seat, person_id, chat_id, total, place, ended_at, exact, parting, won)
                 VALUES (?1, ?2, ?3, (SELECT chat_id FROM tables WHERE id = ?1), ?4, ?5, ?6, ?7, ?8, ?9)",
            )
            .bind(self.id().0)
            .bind(seat.number())
            .bind(player.person().map(|person| person.0))
            .bind(sheet.totals()[seat])
            .bind(sheet.is_complete().then(|| sheet.places()[seat]))
            .bind(self.now)
            .bind(sheet.exact_bids(seat))
            .bind(sitting.partings[seat].word())
            .bind(winners[seat])
            .execute(&mut *self.db)
            .await?;
        }
        self.run(
            "INSERT INTO appearances (person_id, ended_at, match_id)
             SELECT DISTINCT person_id, ended_at, id FROM seat_holders JOIN matches ON id = match_id
             WHERE id = ? AND person_id IS NOT NULL",
        )
        .await?;
        counting::count(self.db, self.table, self.month).await
    }
}
