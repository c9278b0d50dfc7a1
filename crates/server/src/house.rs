//! All that a running server holds: the owner's table, the visitors' tables and the rooms.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use sprouts_game::host::Reach;

use crate::chance;
use crate::desk::{Desk, Desks, Visit};
use crate::lanes::{FAILED, Lanes};
use crate::limits::{self, Turnstile};
use crate::rooms::{Database, Rooms};
use crate::solo::Solo;
use crate::store::{Quota, Store};
use crate::visitor::Visitor;

/// A visitor's table outlasts its last page by this long, so that a reload keeps a lesson or an analysis open.
const GRACE: Duration = Duration::from_secs(30);

const HOUR: Duration = Duration::from_secs(60 * 60);

pub(crate) struct House {
    pub(crate) turnstile: Turnstile,
    pub(crate) rooms: Rooms,
    own: Arc<Desk>,
    visitors: Desks,
    folder: PathBuf,
    seed: Option<u64>,
}

impl House {
    pub(crate) async fn new(
        store: Store,
        database: Result<Database, String>,
        reach: Reach,
        seed: Option<u64>,
    ) -> Arc<Self> {
        // Rooms have lanes of their own, so that no analysis makes their computers wait.
        let lanes = || {
            Lanes::new(
                (std::thread::available_parallelism().map_or(1, usize::from) / 2).min(4),
                Some(limits::THOUGHT),
            )
        };
        let house = Arc::new(Self {
            turnstile: Turnstile::default(),
            rooms: Rooms { database: database.map(Arc::new), desks: Desks::new(lanes()), reach },
            own: Desks::new(Lanes::new(1, None)).get(""),
            visitors: Desks::new(lanes()),
            folder: store.folder().into(),
            seed,
        });
        let _ =
            house.own.clone().visit(move || Ok(Solo::load(store, seed.unwrap_or_else(chance::seed)))).await;
        house.clone().sweep().await;
        let sweeper = house.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(HOUR).await;
                sweeper.clone().sweep().await;
            }
        });
        house
    }

    /// A place at the visitor's own table.
    pub(crate) async fn visit(&self, visitor: &Visitor) -> Result<Visit, String> {
        if visitor.is_owner {
            return self.own.clone().visit(|| Err(FAILED.into())).await;
        }
        let (store, seed) =
            (Store::of_visitor(&self.folder, &visitor.name), self.seed.unwrap_or_else(chance::seed));
        self.visitors.get(&visitor.name).visit(move || Ok(Solo::load(store, seed))).await
    }

    pub(crate) async fn leave(visit: Visit) {
        let desk = visit.desk.clone();
        drop(visit);
        tokio::time::sleep(GRACE).await;
        drop(desk);
    }

    /// Removes what has expired. What cannot be removed now is tried again in an hour.
    async fn sweep(self: Arc<Self>) {
        self.turnstile.start_new_hour();
        let sweeping = tokio::task::spawn_blocking(move || {
            Quota::USUAL.expire(&self.folder);
            self.rooms
                .database
                .as_ref()
                .map(|database| database.expire(|room| self.rooms.desks.is_open(room)))
                .ok();
        });
        let _ = sweeping.await;
    }
}
