//! Saving a table's step: the moves, the new state and the posts owed, in one transaction.

use jiff::{Timestamp, tz::TimeZone};
use sqlx::{SqliteConnection, query};

use super::{
    Result, StoreError, add_sums, daily_entries, notation, players, save_moves::add_moves,
    settings, waitlist,
};
use crate::{
    game::{RoundScore, Seat},
    stats,
    table::{
        Day, Event, Guest, GuestList, Home, MatchState, Phase, Player, Post, Presence, SeatHolder,
        Step, Table, TableId,
    },
};

pub(super) async fn save(db: &mut SqliteConnection, step: &Step, zone: &TimeZone) -> Result<()> {
    let (now, today) = (step.now.as_millisecond(), Day::of(step.now, zone));
    let mut saver = Saver { db, table: &step.table, now, today };
    saver.table().await?;
    if let Some(code) = step.table.invite_code.filter(|_| step.table.version == 1) {
        let used = query("DELETE FROM reserved_codes WHERE invite_code = ?");
        used.bind(code.to_string()).execute(&mut *saver.db).await?;
    }
    for &event in &step.events {
        saver.event(event).await?;
    }
    add_moves(saver.db, step).await?;
    for &post in &step.posts {
        add_post(saver.db, step.table.id, post).await?;
    }
    Ok(())
}

pub(super) async fn add_post(db: &mut SqliteConnection, table: TableId, post: Post) -> Result<()> {
    let insert = query("INSERT INTO posts (table_id, post) VALUES (?, ?)");
    insert.bind(table.0).bind(notation::json(&post)).execute(db).await?;
    Ok(())
}

struct Saver<'a> {
    db: &'a mut SqliteConnection,
    table: &'a Table,
    now: i64,
    today: Day,
}

impl<'a> Saver<'a> {
    fn id(&self) -> TableId {
        self.table.id
    }

    fn match_state(&self) -> &'a MatchState {
        self.table.match_state().expect("only a dealt table has the events of a match")
    }

    async fn table(&mut self) -> Result<()> {
        let table = self.table;
        let place = table.home.place();
        let (group, person) =
            place.map(|place| notation::write_chat(place.chat)).unwrap_or_default();
        let saved = query(
            "INSERT INTO tables (id, chat_id, topic, person_id, phase, rules, begun_by,
                                 rematch_of, wake_at, version, opened_at, changed_at, cut_off_at,
                                 number, pace, language, active_at, unfolded, lapsed, flow, level,
                                 lesson, comments_on, guest_list, invite_code, series, daily)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11, ?12,
                    ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23, ?24, ?25, ?26
             -- A solo game that an erasure has deleted must not come back.
             WHERE ?10 = 1 OR EXISTS (SELECT 1 FROM tables WHERE id = ?1)
             ON CONFLICT (id) DO UPDATE
             SET phase = ?5, rules = ?6, begun_by = ?7, wake_at = ?9, version = ?10,
                 changed_at = ?11, cut_off_at = ?12, number = ?13, pace = ?14, language = ?15,
                 active_at = ?16, unfolded = ?17, lapsed = ?18, flow = ?19, level = ?20,
                 comments_on = ?22, guest_list = ?23, restored = 0
             WHERE version = ?10 - 1",
        )
        .bind(table.id.0)
        .bind(group)
        .bind(place.and_then(|place| place.topic))
        .bind(person)
        .bind(<&str>::from(&table.phase))
        .bind(notation::json(&table.setup.rules))
        .bind(table.lobby().and_then(|lobby| lobby.begun_by).map(|person| person.0))
        .bind(table.lobby().and_then(|lobby| lobby.previous).map(|previous| previous.table.0))
        .bind(table.wake_at().map(Timestamp::as_millisecond))
        .bind(table.version)
        .bind(self.now)
        .bind(table.cut_off.map(Timestamp::as_millisecond))
        .bind(table.number)
        .bind(<&str>::from(table.setup.pace))
        .bind(table.setup.language.map(<&str>::from))
        .bind(table.lobby().map(|lobby| lobby.active_at.as_millisecond()))
        .bind(table.lobby().is_some_and(|lobby| lobby.unfolded))
        .bind(table.phase == Phase::Closed { lapsed: true })
        .bind(table.match_state().map(|state| notation::json(&state.turn_state)))
        .bind(<&str>::from(table.setup.level))
        .bind(table.is_lesson)
        .bind(table.comments_on.map(|post| post.0))
        .bind((table.guest_list != GuestList::default()).then(|| notation::json(&table.guest_list)))
        .bind(table.invite_code.map(|code| code.to_string()))
        .bind(table.series.map(|first| first.0))
        .bind(table.daily.map(Day::code))
        .execute(&mut *self.db)
        .await?;
        if saved.rows_affected() == 1 {
            Ok(())
        } else {
            Err(StoreError::ChangedElsewhere(table.id))
        }
    }

    async fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::LobbyChanged => self.guests().await,
            Event::Waitlisted { person } => waitlist::join(self.db, self.table.id, person).await,
            Event::Dealt => {
                self.deal().await?;
                daily_entries::begin(self.db, self.table).await
            }
            Event::Redealt => self.deal().await,
            Event::SettingChosen(setting) if let Some(chat) = self.table.home.chat() => {
                settings::choose(self.db, chat, setting).await.map(drop)
            }
            Event::SeatTaken { holder, .. } => self.holder(holder).await,
            Event::MoveTyped { by, message } => {
                let update = query("UPDATE people SET last_typed = ? WHERE id = ?");
                Ok(update.bind(message.0).bind(by.0).execute(&mut *self.db).await.map(drop)?)
            }
            Event::HintTaken => self.run("UPDATE matches SET hinted = 1 WHERE id = ?").await,
            Event::RoundEnded { round, score } => self.round(round, score).await,
            Event::MatchEnded { counts } => {
                self.guests().await?;
                self.ending().await?;
                if counts { self.results().await } else { Ok(()) }
            }
            Event::ReachChanged { .. } => self.absences().await,
            Event::PostsExpired => self.run("DELETE FROM posts WHERE table_id = ?").await,
            // The table's own row and the moves hold all that the other events change.
            _ => Ok(()),
        }
    }

    /// Runs a statement whose one parameter is the table's id.
    async fn run(&mut self, statement: &'static str) -> Result<()> {
        query(statement).bind(self.id().0).execute(&mut *self.db).await?;
        Ok(())
    }

    async fn absences(&mut self) -> Result<()> {
        self.run("DELETE FROM absences WHERE table_id = ?").await?;
        let state = self.match_state();
        for seat in Seat::ALL {
            if let (Player::Person(person), true) =
                (state.seats.players[seat], state.unreachable[seat])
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
            Phase::Playing(state) => {
                let (presence, seen_at) = (Presence::Ready, state.turn_state.turn.since);
                state
                    .seats
                    .people()
                    .into_iter()
                    .map(|person| Guest { person, presence, seen_at })
                    .collect()
            }
            Phase::Closed { .. } | Phase::Over(_) => Vec::new(),
        };
        for (position, guest) in (0..3).zip(guests) {
            let until = match guest.presence {
                Presence::Waiting { until }
                | Presence::Invited { until }
                | Presence::Asked { until } => Some(until),
                Presence::Expected | Presence::Ready => None,
            };
            query(
                "INSERT INTO guests (table_id, position, person_id, presence, waiting_until, seen_at)
                 VALUES (?, ?, ?, ?, ?, ?)",
            )
            .bind(self.id().0)
            .bind(position)
            .bind(guest.person.0)
            .bind(<&str>::from(guest.presence))
            .bind(until.map(Timestamp::as_millisecond))
            .bind(guest.seen_at.as_millisecond())
            .execute(&mut *self.db)
            .await?;
            waitlist::leave(self.db, self.table.id, guest.person).await?;
        }
        Ok(())
    }

    async fn deal(&mut self) -> Result<()> {
        let state = self.match_state();
        query(
            "INSERT INTO matches (id, kind, status, rules, first_dealer, salt, committed, deals,
                                  started_at)
             VALUES (?1, ?2, 'playing', ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (id) DO UPDATE SET rules = ?3, salt = ?5, committed = ?6, deals = ?7",
        )
        .bind(self.id().0)
        .bind(match self.table.home {
            Home::Solo(_) if self.table.is_lesson => "lesson",
            Home::Solo(_) if self.table.daily.is_some() => "daily",
            Home::Solo(_) => "solo",
            Home::Group { .. } => "group",
            Home::Invitation => "invitation",
        })
        .bind(notation::json(&self.table.setup.rules))
        .bind(state.game.first_dealer().number())
        .bind(state.salt.map(Vec::from).unwrap_or_default())
        .bind(state.salt.is_some())
        .bind(notation::write_deals(state.game.deals()))
        .bind(self.now)
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    async fn holder(&mut self, index: usize) -> Result<()> {
        let SeatHolder { seat, player, from_move, .. } = self.match_state().seats.holders[index];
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
        if let Some((group, person)) = self.table.home.group().zip(player.person()) {
            players::add(self.db, group, person).await?;
        }
        // The first three were stored as the lobby's guests.
        if index >= Seat::ALL.len() {
            self.guests().await?;
            self.absences().await?;
        }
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
            .bind(if self.match_state().is_played_out() { "finished" } else { "stopped" })
            .bind(self.table.as_previous().map(|previous| previous.last_taker.number()))
            .bind(self.now)
            .bind(self.id().0)
            .execute(&mut *self.db)
            .await?;
        Ok(())
    }

    async fn results(&mut self) -> Result<()> {
        let view = self.table.public_view();
        let (state, winners) = (self.match_state(), stats::winners(&view));
        let sheet = state.game.public_view().sheet();
        for (seat, player) in state.seats.players.iter() {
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
            .bind(<&str>::from(state.end_statuses[seat]))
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
        daily_entries::finish(self.db, self.table, &sheet).await?;
        add_sums::count(self.db, &view, self.today).await
    }
}
