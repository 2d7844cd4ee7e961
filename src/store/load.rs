//! Loading a table. A match is replayed, and so checked, as it loads.

use jiff::Timestamp;
use sqlx::{FromRow, SqliteConnection, query_as, query_scalar};

use super::{OrCorrupt, Result, Store, notation};
use crate::{
    game::{BySeat, Match, Rules, Seat},
    table::{
        Author, Day, EndStatus, Guest, Lobby, MatchState, MessageId, PersonId, Phase, Player,
        Presence, Previous, SeatHolder, Seats, Setup, Table, TableId,
    },
};

#[derive(FromRow)]
struct TableRow {
    chat_id: Option<i64>,
    topic: Option<i32>,
    person_id: Option<i64>,
    phase: String,
    rules: String,
    begun_by: Option<i64>,
    rematch_of: Option<i64>,
    version: u32,
    cut_off_at: Option<i64>,
    number: Option<u8>,
    pace: String,
    language: Option<String>,
    active_at: Option<i64>,
    unfolded: bool,
    lapsed: bool,
    #[sqlx(rename = "flow")]
    turn_state: Option<String>,
    level: Option<String>,
    lesson: bool,
    restored: bool,
    comments_on: Option<i32>,
    invite_code: Option<String>,
    guest_list: Option<String>,
    series: Option<i64>,
    daily: Option<u32>,
}

fn time(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default()
}

impl Store {
    /// Loads a table. It takes several queries, so the caller must keep the table from being saved meanwhile.
    pub async fn table(&self, id: TableId) -> Result<Option<Table>> {
        self.read(async |db| table(db, id).await).await
    }
}

pub(super) async fn table(db: &mut SqliteConnection, id: TableId) -> Result<Option<Table>> {
    let row = query_as("SELECT * FROM tables WHERE id = ?").bind(id.0);
    let Some(row): Option<TableRow> = row.fetch_optional(&mut *db).await? else { return Ok(None) };
    let rules = match notation::read_rules(id, &row.rules) {
        // A table that was closed as damaged must still load, so that its notice can be sent.
        Err(_) if row.phase == "closed" => Rules::default(),
        rules => rules?,
    };
    let phase = match row.phase.as_str() {
        "lobby" => Some(Phase::Lobby(lobby(db, id, &row).await?)),
        "closed" => Some(Phase::Closed { lapsed: row.lapsed }),
        "playing" => Some(match_state(db, id, &row, rules).await?)
            .filter(|s| !s.is_played_out())
            .map(Phase::Playing),
        "over" => Some(Phase::Over(match_state(db, id, &row, rules).await?)),
        _ => None,
    };
    Ok(Some(Table {
        id,
        home: notation::read_home(row.chat_id, row.topic, row.person_id),
        comments_on: row.comments_on.map(MessageId),
        number: row.number,
        setup: Setup {
            rules,
            pace: row.pace.parse().unwrap_or_default(),
            level: row.level.and_then(|word| word.parse().ok()).unwrap_or_default(),
            language: row.language.and_then(|code| code.parse().ok()),
        },
        version: row.version,
        phase: phase.or_corrupt(id, "phase")?,
        cut_off: row.cut_off_at.map(time),
        is_lesson: row.lesson,
        daily: row.daily.and_then(Day::from_code),
        is_restored: row.restored,
        invite_code: row.invite_code.and_then(|code| code.parse().ok()),
        guest_list: notation::read_fields(row.guest_list.as_deref()),
        series: row.series.map(TableId),
    }))
}

async fn lobby(db: &mut SqliteConnection, id: TableId, row: &TableRow) -> Result<Lobby> {
    let rows: Vec<(i64, String, Option<i64>, i64)> = query_as(
        "SELECT person_id, presence, waiting_until, seen_at FROM guests
         WHERE table_id = ? ORDER BY position",
    )
    .bind(id.0)
    .fetch_all(&mut *db)
    .await?;
    let guests = rows.into_iter().map(|(person, presence, until, seen_at)| {
        let presence = match presence.as_str() {
            "expected" => Presence::Expected,
            "waiting" => Presence::Waiting { until: time(until?) },
            "invited" => Presence::Invited { until: time(until?) },
            "asked" => Presence::Asked { until: time(until?) },
            "ready" => Presence::Ready,
            _ => return None,
        };
        Some(Guest { person: PersonId(person), presence, seen_at: time(seen_at) })
    });
    let guests = guests.collect::<Option<Vec<_>>>().filter(|guests| guests.len() <= 3);
    let previous = match row.rematch_of {
        Some(table) => match previous(db, TableId(table)).await {
            // The dealer is then drawn by lot.
            Err(error) if error.is_damage() => None,
            previous => Some(previous?),
        },
        None => None,
    };
    let guests = guests.or_corrupt(id, "guest")?;
    Ok(Lobby {
        guests,
        begun_by: row.begun_by.map(PersonId),
        previous,
        active_at: time(row.active_at.unwrap_or_default()),
        unfolded: row.unfolded,
    })
}

async fn previous(db: &mut SqliteConnection, table: TableId) -> Result<Previous> {
    let seat = query_scalar("SELECT last_taker FROM matches WHERE id = ?").bind(table.0);
    let seat: Option<u8> = seat.fetch_one(&mut *db).await?;
    let last_taker = seat.and_then(Seat::new).or_corrupt(table, "last taker")?;
    Ok(Previous { table, players: seats(db, table).await?.players, last_taker })
}

async fn match_state(
    db: &mut SqliteConnection,
    id: TableId,
    row: &TableRow,
    rules: Rules,
) -> Result<Box<MatchState>> {
    let found = query_as(
        "SELECT rules, first_dealer, deals, hinted, iif(committed, salt, NULL) AS salt,
                (SELECT count(*) FROM round_results WHERE match_id = ?1) AS results
         FROM matches WHERE id = ?1",
    );
    let stored: DealtRow = found.bind(id.0).fetch_one(&mut *db).await?;
    let (game, authors) = game(db, id, rules, &stored).await?;
    let salt = stored.salt.and_then(|salt| salt.try_into().ok());
    let seats = seats(db, id).await?;
    let absent = query_scalar("SELECT person_id FROM absences WHERE table_id = ?").bind(id.0);
    let absent: Vec<i64> = absent.fetch_all(&mut *db).await?;
    let is_absent = |player: Player| player.person().is_some_and(|p| absent.contains(&p.0));
    Ok(Box::new(MatchState {
        authors,
        end_statuses: if row.phase == "over" {
            end_statuses(db, id).await?
        } else {
            BySeat::default()
        },
        unreachable: BySeat(seats.players.0.map(is_absent)),
        // If it is unreadable no move is lost: the turn starts afresh, and a vote is asked for again.
        turn_state: notation::read_fields(row.turn_state.as_deref()),
        is_hinted: stored.hinted,
        ..MatchState::new(seats, game, salt)
    }))
}

async fn end_statuses(db: &mut SqliteConnection, id: TableId) -> Result<BySeat<EndStatus>> {
    let words = query_scalar("SELECT parting FROM match_results WHERE match_id = ? ORDER BY seat");
    let words: Vec<String> = words.bind(id.0).fetch_all(db).await?;
    let end_status = |seat: Seat| words.get(usize::from(seat.number()))?.parse().ok();
    Ok(BySeat::from_fn(|seat| end_status(seat).unwrap_or_default()))
}

#[derive(FromRow)]
struct DealtRow {
    rules: String,
    first_dealer: u8,
    deals: String,
    hinted: bool,
    salt: Option<Vec<u8>>,
    results: u32,
}

async fn game(
    db: &mut SqliteConnection,
    id: TableId,
    rules: Rules,
    row: &DealtRow,
) -> Result<(Match, Vec<Author>)> {
    (notation::read_rules(id, &row.rules)? == rules)
        .then_some(())
        .or_corrupt(id, "set of rules")?;
    let dealer = Seat::new(row.first_dealer).or_corrupt(id, "first dealer")?;
    let mut game = notation::read_deals(&row.deals)
        .and_then(|deals| Match::new(rules, dealer, deals).ok())
        .or_corrupt(id, "deal")?;
    let moves = query_as(
        "SELECT number, seat, choice, author FROM moves WHERE match_id = ? ORDER BY number",
    );
    let moves: Vec<(i64, u8, String, String)> = moves.bind(id.0).fetch_all(db).await?;
    // A gap in the numbers, or a result too many, would make every later save fail.
    let authors = (0..)
        .zip(moves)
        .map(|(expected, (number, seat, choice, author))| {
            let seat = Seat::new(seat).filter(|_| number == expected)?;
            game.apply(seat, choice.parse().ok()?).ok()?;
            author.parse().ok()
        })
        .collect::<Option<_>>()
        .or_corrupt(id, "move")?;
    let rounds = game.public_view().sheet().rounds.len();
    (row.results as usize == 3 * rounds).then_some((game, authors)).or_corrupt(id, "result")
}

#[derive(FromRow)]
struct HolderRow {
    seat: u8,
    from_move: u16,
    person: Option<i64>,
    computer: Option<u8>,
    own_moves: u16,
    stand_in_moves: u16,
}

pub(super) async fn seats(db: &mut SqliteConnection, id: TableId) -> Result<Seats> {
    let rows: Vec<HolderRow> = query_as(
        "WITH held AS (
             SELECT *, lead(from_move) OVER (PARTITION BY seat ORDER BY number) AS until_move
             FROM seat_holders WHERE match_id = ?1
         )
         SELECT held.seat, from_move, people.id AS person, computer,
                count(*) FILTER (WHERE author NOT IN ('stand-in', 'rules')) AS own_moves,
                count(*) FILTER (WHERE author = 'stand-in') AS stand_in_moves
         FROM held LEFT JOIN people ON people.id = person_id
         LEFT JOIN moves ON moves.match_id = ?1 AND moves.seat = held.seat
             AND moves.number >= from_move AND (until_move IS NULL OR moves.number < until_move)
         GROUP BY held.number ORDER BY held.number",
    )
    .bind(id.0)
    .fetch_all(db)
    .await?;
    let holder = |HolderRow { seat, from_move, person, computer, own_moves, stand_in_moves }| {
        let person = person.map(|id| Player::Person(PersonId(id)));
        let player = person.or(computer.map(Player::Computer))?;
        Some(SeatHolder { seat: Seat::new(seat)?, player, from_move, own_moves, stand_in_moves })
    };
    let holders: Option<_> = rows.into_iter().map(holder).collect();
    holders.and_then(Seats::from_holders).or_corrupt(id, "seat")
}
