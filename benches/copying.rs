//! SQL that multiplies the matches that a bot has really played.

use sqlx::{SqliteConnection, query_scalar};

/// The tables that hold a match that has ended.
pub const ENDED: [&str; 7] =
    ["tables", "matches", "seat_holders", "moves", "round_results", "match_results", "appearances"];

/// Statements that copy rows as the temporary table `copies` says. Its columns are the new id `n`, the
/// `original`, the group `home` and the end's `time`. `person` gives a copy's `person_id`.
pub async fn script(
    db: &mut SqliteConnection,
    tables: &[&str],
    person: &str,
) -> sqlx::Result<String> {
    let mut script = String::new();
    for &table in tables {
        let columns = query_scalar("SELECT name FROM pragma_table_info(?)").bind(table);
        let columns: Vec<String> = columns.fetch_all(&mut *db).await?;
        let is_id = |column: &str| ["id", "match_id", "table_id"].contains(&column);
        let values = columns.iter().map(|column| match column.as_str() {
            id if is_id(id) => "n",
            "chat_id" => "iif(chat_id IS NULL, NULL, home)",
            "person_id" => person,
            "ended_at" => "iif(ended_at IS NULL, NULL, time)",
            other => other,
        });
        let values = values.collect::<Vec<_>>().join(", ");
        let id = columns.iter().find(|column| is_id(column)).expect("a match's id");
        script += &format!(
            "CREATE TEMP TABLE originals AS SELECT * FROM {table}; CREATE INDEX temp.by_match ON originals ({id});
             INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN originals ON {id} = original;
             DROP TABLE originals;"
        );
    }
    Ok(script)
}
