//! What one visitor, and all together, may take of a server. `docs/limits.md` lists these.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const CONNECTIONS: usize = 10_000;
const CONNECTIONS_PER_ADDRESS: usize = 200;
pub(crate) const PAGES_PER_ROOM: usize = 200;

/// A page with this many events unread is dropped. It gets the whole view again when it reconnects.
pub(crate) const BACKLOG: usize = 128;

/// The rooms that may be open before a new one is refused, unless the operator says otherwise.
pub(crate) const OPEN_ROOMS: usize = 2_000;

pub(crate) const ROOMS: usize = 20_000;
pub(crate) const CLASSES: usize = 2_000;

/// A class counts as one.
const NEW_ROOMS_PER_ADDRESS: usize = 100;

pub(crate) const LISTED_ROOMS: usize = 200;

/// Visitors with games of their own, and the MiB that each may store and may open at once.
pub(crate) const VISITORS: usize = 5_000;
pub(crate) const VISITOR_MIB: u64 = 32;
pub(crate) const VISITOR_TEXT_MIB: usize = 8;

/// One job for a visitor or a room is given up after this long.
pub(crate) const JOB: Duration = Duration::from_secs(20);

const DAY: u64 = 24 * 60 * 60;

/// How long a room is kept after its last change, with and without a move in it, a class, and a visitor's own games.
pub(crate) const ROOM_SECONDS: [u64; 2] = [90 * DAY, 7 * DAY];
pub(crate) const CLASS_SECONDS: u64 = 90 * DAY;
pub(crate) const VISITOR_AGE: Duration = Duration::from_secs(365 * DAY);

/// How many connections there can be. Linux allows 1,024 open files unless it is asked, and macOS 256.
pub(crate) fn connections(warns: bool) -> usize {
    // Windows has no such limit on sockets, and there the answer is what was asked.
    let wanted = 2 * CONNECTIONS as u64;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted) as usize;
    // The rest is for the data folder, and for requests that are no sockets.
    let most = CONNECTIONS.min(files - files / 4);
    if warns && most < CONNECTIONS {
        tracing::warn!("The system allows {files} open files, so Sprouts takes only {most} connections.");
    }
    most
}

/// An allowance that fills at a steady rate. Whoever overdraws it must wait.
pub(crate) struct Bucket {
    per_second: f64,
    size: f64,
    level: f64,
    since: Instant,
}

impl Bucket {
    pub(crate) fn of_messages() -> Self {
        Self { per_second: 40.0, size: 200.0, level: 200.0, since: Instant::now() }
    }

    /// Seconds of the server's time: a quarter of a core.
    pub(crate) fn of_work() -> Self {
        Self { per_second: 0.25, size: 5.0, level: 5.0, since: Instant::now() }
    }

    /// Wrong class codes: `size` of them at once, and then one in ten seconds.
    pub(crate) fn of_guesses(size: f64) -> Self {
        Self { per_second: 0.1, size, level: size, since: Instant::now() }
    }

    pub(crate) fn has_one(&mut self, now: Instant) -> bool {
        self.take(0.0, now);
        self.level >= 1.0
    }

    /// How long to wait for having taken this much.
    pub(crate) fn take(&mut self, amount: f64, now: Instant) -> Duration {
        let passed = now.saturating_duration_since(std::mem::replace(&mut self.since, now));
        self.level = (self.level + self.per_second * passed.as_secs_f64()).min(self.size) - amount;
        Duration::from_secs_f64((-self.level / self.per_second).max(0.0))
    }
}

/// What each address has taken. The machine itself has no address here, and no limit of its own.
#[derive(Default)]
struct Tallies {
    all: usize,
    connections: HashMap<IpAddr, usize>,
    new_rooms: HashMap<IpAddr, usize>,
}

#[derive(Clone)]
pub(crate) struct Admissions {
    tallies: Arc<Mutex<Tallies>>,
    most: usize,
}

/// What a connection is for.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    /// A visitor's own games, or their list of rooms.
    Own,
    /// A room or a class. The last tenth of the connections is kept for these, so that a player can come back.
    Shared,
}

/// A connection that has been let in.
pub(crate) struct Pass(Admissions, Option<IpAddr>);

impl Admissions {
    pub(crate) fn new(most: usize) -> Self {
        Self { tallies: Arc::default(), most }
    }

    pub(crate) fn most(&self) -> usize {
        self.most
    }

    pub(crate) fn open(&self) -> usize {
        self.with(|tallies| tallies.all)
    }

    fn with<T>(&self, change: impl FnOnce(&mut Tallies) -> T) -> T {
        change(&mut self.tallies.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn admit(&self, address: Option<IpAddr>, need: Need) -> Option<Pass> {
        let most = match need {
            Need::Own => self.most * 9 / 10,
            Need::Shared => self.most,
        };
        let has_space = self.with(|tallies| {
            tallies.all += 1;
            let own = address.map_or(0, |address| {
                *tallies.connections.entry(address).and_modify(|count| *count += 1).or_insert(1)
            });
            tallies.all <= most && own <= CONNECTIONS_PER_ADDRESS
        });
        Some(Pass(self.clone(), address)).filter(|_| has_space)
    }

    pub(crate) fn start_new_hour(&self) {
        self.with(|tallies| tallies.new_rooms.clear());
    }
}

impl Pass {
    /// Whether too few connections are left for another room.
    pub(crate) fn is_crowded(&self) -> bool {
        self.0.open() > self.0.most * 4 / 5
    }

    pub(crate) fn may_create_room(&self) -> bool {
        let count = |address| {
            self.0.with(|tallies| {
                *tallies.new_rooms.entry(address).and_modify(|count| *count += 1).or_insert(1)
            })
        };
        self.1.is_none_or(|address| count(address) <= NEW_ROOMS_PER_ADDRESS)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.0.with(|tallies| {
            tallies.all -= 1;
            if let Some(address) = self.1 {
                let left = tallies.connections.remove(&address).filter(|&count| count > 1);
                tallies.connections.extend(left.map(|count| (address, count - 1)));
            }
        });
    }
}

#[test]
fn a_burst_is_free_and_a_flood_waits() {
    let (mut bucket, start) = (Bucket::of_messages(), Instant::now());
    assert!((0..200).all(|_| bucket.take(1.0, start).is_zero()));
    assert_eq!(bucket.take(40.0, start), Duration::from_secs(1));
    assert!(bucket.take(40.0, start + Duration::from_secs(2)).is_zero());
}

#[test]
fn one_address_cannot_take_every_place() {
    let (admissions, [one, other]) =
        (Admissions::new(CONNECTIONS), [1, 2].map(|last| Some(IpAddr::from([192, 0, 2, last]))));
    let mut passes: Vec<Pass> = std::iter::from_fn(|| admissions.admit(one, Need::Shared)).collect();
    assert!(passes.len() == CONNECTIONS_PER_ADDRESS && admissions.admit(other, Need::Shared).is_some());
    assert_eq!((0..999).filter(|_| passes[0].may_create_room()).count(), NEW_ROOMS_PER_ADDRESS);
    passes.pop();
    passes.extend(admissions.admit(one, Need::Shared));
    assert_eq!(
        std::iter::from_fn(|| admissions.admit(None, Need::Shared)).collect::<Vec<_>>().len(),
        CONNECTIONS - CONNECTIONS_PER_ADDRESS
    );
}
