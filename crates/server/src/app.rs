//! All that a running server holds: the data folder, the workers and the rooms.

use std::sync::Arc;
use std::time::Duration;

use sprouts_game::host::internal::Tab;
use sprouts_game::host::{Answer, Reach};

use crate::chance;
use crate::folder::Folder;
use crate::hub::{Caller, Connection, Hub, Hubs};
use crate::limits::{self, Admissions};
use crate::quota::Quota;
use crate::rooms::{Database, DatabaseError, Lobby};
use crate::visitor::Visitor;
use crate::workers::Workers;

const HOUR: Duration = Duration::from_secs(60 * 60);

pub(crate) struct App {
    pub(crate) admissions: Admissions,
    pub(crate) lobby: Lobby,
    data: Folder,
    owners_workers: Workers,
    visitors_workers: Workers,
    seed: Option<u64>,
}

impl App {
    pub(crate) async fn new(
        data: Folder,
        database: Result<Database, DatabaseError>,
        reach: Reach,
        seed: Option<u64>,
    ) -> Arc<Self> {
        // Rooms have workers of their own, so that no analysis makes their computers wait.
        let shared = || {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            Workers::new((cores / 2).min(4), Some(limits::JOB))
        };
        let app = Arc::new(Self {
            admissions: Admissions::default(),
            lobby: Lobby { database: database.map(Arc::new), hubs: Hubs::new(shared()), reach },
            data,
            owners_workers: Workers::new(1, None),
            visitors_workers: shared(),
            seed,
        });
        app.clone().sweep().await;
        let sweeper = app.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(HOUR).await;
                sweeper.clone().sweep().await;
            }
        });
        app
    }

    pub(crate) fn caller(&self, visitor: &Visitor) -> Caller {
        let folder = if visitor.is_owner {
            self.data.clone()
        } else {
            Folder::of_visitor(self.data.path(), &visitor.name)
        };
        Caller { name: visitor.name.clone(), folder }
    }

    /// A session for one page alone, over the visitor's own games.
    pub(crate) async fn open_tab(&self, visitor: &Visitor) -> Result<Connection, Answer> {
        let (workers, text_limit) = match visitor.is_owner {
            true => (&self.owners_workers, None),
            false => (&self.visitors_workers, Some(limits::VISITOR_TEXT_MIB)),
        };
        let caller = self.caller(visitor);
        let tab = Tab::new(caller.folder.clone(), self.seed.unwrap_or_else(chance::seed), text_limit);
        Hub::new(workers.pick()).connect(caller, || Ok(Box::new(tab))).await
    }

    /// Removes what has expired. What cannot be removed now is tried again in an hour.
    async fn sweep(self: Arc<Self>) {
        self.admissions.start_new_hour();
        let sweeping = tokio::task::spawn_blocking(move || {
            Quota::USUAL.expire(self.data.path());
            if let Ok(database) = &self.lobby.database {
                let _ = database.expire(|room| self.lobby.hubs.is_open(room));
            }
        });
        let _ = sweeping.await;
    }
}
