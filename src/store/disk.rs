//! Lets a simulation stand between the store and SQLite, to slow it, fail it and keep it repeatable.

use std::pin::{Pin, pin};

use futures_util::future::BoxFuture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    /// Opening or closing the database, or emptying its log.
    Upkeep,
}

pub trait Disk: Send + Sync {
    /// An error fails the access before it starts.
    fn before(&self, access: Access) -> BoxFuture<'_, sqlx::Result<()>>;

    /// Blocks until the work is done. SQLite runs on threads of its own, whose timing would otherwise
    /// decide which task goes next.
    fn run(&self, work: Pin<&mut dyn Future<Output = ()>>);

    fn after(&self, access: Access) -> BoxFuture<'_, ()>;
}

pub(super) async fn access<T, E: From<sqlx::Error>>(
    disk: Option<&dyn Disk>,
    access: Access,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    let Some(disk) = disk else { return work.await };
    disk.before(access).await?;
    let mut result = None;
    disk.run(pin!(async { result = Some(work.await) }));
    disk.after(access).await;
    result.expect("the disk runs its work to the end")
}
