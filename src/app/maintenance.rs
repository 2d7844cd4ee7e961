//! What lets the bot run unattended: backups, watching the disk, clearing away old rows, and telling the
//! owners of what needs a person.

use std::{path::PathBuf, sync::Arc, time::Duration};

use tokio::sync::Mutex;

use crate::{
    runtime::Metrics,
    service::Service,
    store::{BACKUP_EVERY, BackupFolder, FreeSpace, MB, Member, ProblemKind, RESERVE, Store},
    telegram::{Bot, departures, owner_alerts},
};

/// With less than this free, the owners are told. A backup may still be taken.
pub const LOW_SPACE: u64 = 2 * RESERVE;
/// A disk that was nearly full counts as such until this much is free, so that it draws one alert.
const AMPLE_SPACE: u64 = 2 * LOW_SPACE;

const ROUND: Duration = Duration::from_mins(1);
const BACKUP_RETRY: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);
const MEMBERS_A_ROUND: usize = 20;

pub struct Maintenance {
    pub bot: Arc<Bot>,
    pub store: Store,
    pub metrics: Metrics,
    pub backups: Option<BackupFolder>,
    pub database_folder: PathBuf,
    pub free_space: Arc<FreeSpace>,
    pub schedule: Mutex<Schedule>,
}

/// Its times are the clock's uptime.
#[derive(Default)]
pub struct Schedule {
    backup_not_before: Duration,
    daily_work_at: Duration,
    unchecked_members: Vec<Member>,
}

impl Maintenance {
    /// It never returns.
    pub async fn keep_running(self: Arc<Self>) {
        loop {
            self.do_what_is_due().await;
            self.service().clock().sleep(ROUND).await;
        }
    }

    pub async fn do_what_is_due(&self) {
        let schedule = &mut *self.schedule.lock().await;
        self.back_up(schedule).await;
        self.watch_disk();
        owner_alerts::send(&self.bot).await;
        if let Err(error) = self.service().save_problems().await {
            log::debug!("cannot store the problems: {error}");
        }
        self.do_daily_work(schedule).await;
        let rest = schedule.unchecked_members.len().saturating_sub(MEMBERS_A_ROUND);
        departures::look_for(&self.bot, schedule.unchecked_members.split_off(rest)).await;
    }

    fn service(&self) -> &Service {
        &self.bot.service
    }

    async fn back_up(&self, schedule: &mut Schedule) {
        let (service, clock) = (self.service(), self.service().clock());
        let Some(folder) = &self.backups else { return service.clear_problem(ProblemKind::Backup) };
        let newest = || folder.newest(clock.now()).map(|backup| backup.taken_at);
        let is_due = newest().is_none_or(|at| clock.now() >= at + BACKUP_EVERY)
            || service.has_problem(ProblemKind::Backup);
        if is_due && clock.uptime() >= schedule.backup_not_before {
            // After a success too, so that nothing can make it copy the database over and over.
            schedule.backup_not_before = clock.uptime() + BACKUP_RETRY;
            match self.store.back_up(folder, clock.now()).await {
                Ok(()) => service.clear_problem(ProblemKind::Backup),
                Err(error) => {
                    let cause = format!("{}: {error}", folder.path.display());
                    log::error!("the backup has failed, and will be tried in an hour: {cause}");
                    service.note_problem(ProblemKind::Backup, cause);
                }
            }
        }
        self.metrics.note_backups(newest(), service.has_problem(ProblemKind::Backup));
    }

    fn watch_disk(&self) {
        let (service, folder) = (self.service(), &self.database_folder);
        let Ok(free) = (self.free_space)(folder) else { return };
        self.metrics.note_free_space(free);
        let was_low = service.has_problem(ProblemKind::Disk);
        if free >= if was_low { AMPLE_SPACE } else { LOW_SPACE } {
            return service.clear_problem(ProblemKind::Disk);
        }
        let cause = format!("{}: {} MB free", folder.display(), free / MB);
        if !was_low {
            log::warn!("the database's disk is nearly full: {cause}");
        }
        service.note_problem(ProblemKind::Disk, cause);
    }

    /// After a failure, the next round tries again.
    async fn do_daily_work(&self, schedule: &mut Schedule) {
        let (service, now) = (self.service(), self.service().clock().uptime());
        if now < schedule.daily_work_at {
            return;
        }
        match async { service.clear_away().await.and(service.listed_members().await) }.await {
            Ok(members) => {
                (schedule.daily_work_at, schedule.unchecked_members) = (now + DAY, members)
            }
            Err(error) => log::warn!("cannot clear old rows away: {error}"),
        }
    }
}
