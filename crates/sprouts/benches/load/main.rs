//! The whole load of a public server, on loopback: 1,000 rooms of six dots, each moving every 5 s, beside 2,000 idle
//! connections and ten classes of 40. `-- --help` lists the options.
//!
//! Half of the idle connections list a player's rooms, a quarter watch a room, and a quarter have a game of their own.
//! A move is a line that the server routes, confirmed at once. It is timed from when it is due until both players have
//! the stored result. Any error or dropped connection ends the run. The clients share one thread.

#[path = "../../tests/client/mod.rs"]
mod client;
mod page;
mod play;
mod report;

use std::process::Stdio;
use std::rc::Rc;
use std::time::Duration;

use clap::Parser;
use client::Served;
use report::{Report, Tally};
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep_until};

const ROOMS: f64 = 1000.0;
const CLASSES: f64 = 10.0;

#[derive(Parser)]
struct Args {
    /// The part of the whole load to run. Over 1 shows how the server refuses
    #[arg(long, default_value_t = 1.0)]
    share: f64,
    /// How long to measure
    #[arg(long, default_value_t = 180)]
    seconds: u64,
    /// The seconds before that, over which the rooms arrive. A game takes about as long, so they are then at every stage
    #[arg(long, default_value_t = 75)]
    warm_up: u64,
    /// Have a visitor analyse 100 dots all the while
    #[arg(long)]
    analysis: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let Args { share, seconds, warm_up, analysis, .. } = Args::parse();
    rlimit::increase_nofile_limit(20_000).unwrap();
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Served::spawn(client::serve(data.path()).args(client::METRICS).stderr(Stdio::inherit()));
    let [rooms, classes] = [ROOMS, CLASSES].map(|whole| (whole * share).round() as usize);
    println!("{rooms} rooms, {} idle connections and {classes} classes arrive over {warm_up} s", 2 * rooms);

    let (began, warm_up, tally) = (Instant::now(), Duration::from_secs(warm_up), Rc::<Tally>::default());
    let arrival = |number: usize, of: usize| began + warm_up.mul_f64(number as f64 / of as f64);
    let run = async {
        let mut players = JoinSet::new();
        for number in 0..rooms {
            players.spawn_local(play::rooms(server.port, number, arrival(number, rooms), tally.clone()));
        }
        for number in 0..classes {
            players.spawn_local(play::classes(server.port, number, arrival(number, classes), tally.clone()));
        }
        if analysis {
            players.spawn_local(play::analysis(server.port));
        }
        let measure = async {
            sleep_until(began + warm_up).await;
            Report::begin(&server, &tally).await.follow(Duration::from_secs(seconds)).await
        };
        tokio::select! {
            () = measure => {}
            Some(Err(failure)) = players.join_next() => panic!("the run has failed: {failure}"),
        }
    };
    LocalSet::new().run_until(run).await;
}
