//! The checks of what a bot needs to run unattended: backups, free space, and owners who can be told.

use jiff::{SignedDuration, Timestamp};

use super::Finding::{self, Fault, Passed, Warning};
use crate::{
    app::{
        config::{BACKUP_FOLDER, BACKUPS_KEPT, Config},
        maintenance::LOW_SPACE,
        real_free_space,
    },
    store::{
        BACKUP_EVERY, BackupFolder, Inspection, MB, OpenError, Problem, ProblemKind,
        database_folder,
    },
};

/// How long a backup may be overdue, as while it is being taken.
const GRACE: SignedDuration = SignedDuration::from_hours(2);

/// Each finding with its subject.
pub async fn findings(
    config: &Config,
    is_running: bool,
) -> Result<Vec<(&'static str, Finding)>, OpenError> {
    let (size, problems, chats) = match Inspection::open(&config.database_url).await? {
        Some(mut stored) => (stored.size().await?, stored.problems().await, stored.chats().await?),
        None => Default::default(),
    };
    let backups = match config.backups(real_free_space())? {
        Some(folder) => backups(&folder, size, &problems, is_running),
        None => Warning(format!("there are none, as {BACKUPS_KEPT} is 0")),
    };
    let mut findings = vec![("backups", backups), ("disk", disk(&config.database_url)?)];
    findings.extend(config.owners.iter().map(|id| match chats.contains(id) {
        true => ("owner", Passed(format!("the bot knows {id}"))),
        false => {
            ("owner", Warning(format!("{id} gets no alert until they open the bot and tap Start")))
        }
    }));
    Ok(findings)
}

fn backups(folder: &BackupFolder, size: u64, problems: &[Problem], is_running: bool) -> Finding {
    let (path, now) = (folder.path.display(), Timestamp::now());
    let advice =
        format!("free some space, or set {BACKUP_FOLDER} to a folder that the bot may write");
    if let Err(error) = folder.probe(size) {
        return Fault(format!("none can be written to {path} ({error}): {advice}"));
    }
    if let Some(failure) = problems.iter().find(|problem| problem.kind == ProblemKind::Backup) {
        return Fault(format!(
            "the last one failed ({}): mend that, and restart the bot or wait an hour",
            failure.cause
        ));
    }
    match folder.newest(now) {
        Some(last) if is_running && now > last.taken_at + BACKUP_EVERY + GRACE => {
            Fault(format!("the newest, {}, is over a day old: see the log", last.file.display()))
        }
        Some(last) => Passed(format!(
            "the newest is {} ({} of {} kept)",
            last.file.display(),
            folder.list().len(),
            folder.kept
        )),
        None => Passed(format!("the first will be written to {path}")),
    }
}

fn disk(url: &str) -> Result<Finding, OpenError> {
    let free = real_free_space()(&database_folder(url)?)?;
    Ok(match free < LOW_SPACE {
        true => Warning(format!("only {} MB are free: a full disk stops all play", free / MB)),
        false => Passed(format!("{} MB are free", free / MB)),
    })
}
