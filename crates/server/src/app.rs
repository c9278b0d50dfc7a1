//! All that a running server holds: the data folder, the workers, the rooms and the classes.

use std::sync::Arc;
use std::time::Duration;

use sprouts_game::host::internal::{HostFault, Tab};
use sprouts_game::host::{Answer, Reach};

use crate::chance;
use crate::classes::{Classrooms, Door};
use crate::database::{Database, DatabaseError};
use crate::folder::Folder;
use crate::hub::{Caller, Connection, Hub, Hubs};
use crate::limits::{self, Admissions};
use crate::quota::Quota;
use crate::rooms::Lobby;
use crate::services::{Services, Topic};
use crate::visitor::Visitor;
use crate::workers::Workers;

const HOUR: Duration = Duration::from_secs(60 * 60);

pub(crate) struct App {
    pub(crate) admissions: Admissions,
    pub(crate) reach: Reach,
    /// Or why there can be no rooms and no classes.
    ways_in: Result<(Lobby, Arc<Door>), HostFault>,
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
        let ways_in = database.map_err(HostFault::from).map(|database| {
            let (services, classrooms) = (
                Arc::new(Services { database, hubs: Hubs::new(shared()), reach }),
                Arc::<Classrooms>::default(),
            );
            let door = Door::new(services.clone(), classrooms.clone());
            (Lobby { services, classrooms }, door.into())
        });
        let app = Arc::new(Self {
            admissions: Admissions::default(),
            reach,
            ways_in,
            data,
            owners_workers: Workers::new(1, None),
            visitors_workers: shared(),
            seed,
        });
        app.clone().sweep().await;
        if let Ok(lobby) = app.lobby() {
            tokio::spawn(lobby.keep_watch());
        }
        let sweeper = app.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(HOUR).await;
                sweeper.clone().sweep().await;
            }
        });
        app
    }

    pub(crate) fn lobby(&self) -> Result<Lobby, Answer> {
        Ok(self.ways_in.clone()?.0)
    }

    pub(crate) fn class_door(&self) -> Result<Arc<Door>, Answer> {
        Ok(self.ways_in.clone()?.1)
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
            if let Ok((Lobby { services, classrooms }, door)) = &self.ways_in {
                let _ =
                    services.database.expire_rooms(|room| services.hubs.is_open(&Topic::Room(room.into())));
                classrooms.expire(services);
                door.start_new_hour();
            }
        });
        let _ = sweeping.await;
    }
}
