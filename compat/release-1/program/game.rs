use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

use sprouts_drawing::RouteError;
use sprouts_game::host::{
    Answer, Errand, Knock, Memory, Progress, Reach, Reply, Room, RoomChanges, Settings, Shelved, Table,
    Thought,
};
use sprouts_game::{
    Game, Import, Level, Look, OpenError, Report, ReviewedMove, SeatCountError, Selfplay, UnknownLevel,
};
use sprouts_rules::{Lands, Record, RecordError, Rules};
use sprouts_solver::Book;

calls! {
    Answer::invitation(room: &str, link: String, code: Vec<String>, reach: Reach) -> Answer;
    Answer::error(cause: &str) -> Answer;
    Game::id(it: &Game) -> String;
    Game::is_blank(it: &Game) -> bool;
    Game::record(it: &Game) -> Record;
    Game::svg(it: &Game, moves: Option<usize>, look: Look) -> Option<String>;
    Game::handout(it: &Game, look: Look) -> Vec<String>;
    Game::report(it: &Game) -> Report;
    Game::save(it: &Game) -> String;
    Game::open(text: &str) -> Result<Game, OpenError>;
    Import::record(it: &Import) -> Record;
    Import::draw(it: Import) -> Result<Game, RouteError>;
    Import::draw_until(it: Import, stop: &dyn Fn() -> bool) -> Result<Option<Game>, RouteError>;
    Knock::read(message: &str, visitor: &str, seed: u64) -> Result<(Knock, String), Answer>;
    Memory::new(books: Vec<Book>, bytes: usize) -> Memory;
    Memory::answer(it: &mut Memory, question: &str) -> Option<String>;
    Progress::save(it: &Progress) -> String;
    Progress::open(text: &str) -> Result<Progress, OpenError>;
    Report::of(record: &Record) -> Report;
    Report::winners(it: &Report) -> &[usize];
    ReviewedMove::all(record: &Record, wins: impl FnMut(usize, &Lands) -> Option<bool>) -> Vec<ReviewedMove>;
    Room::changes(it: &Room, before: Option<&Room>) -> Option<RoomChanges>;
    Room::open(head: &str, steps: &[String], seed: u64) -> Result<Room, OpenError>;
    Room::moment(it: &Room) -> u64;
    Room::thought(it: &Room) -> Option<Thought>;
    Room::accept(it: &mut Room, reply: Reply) -> Option<Answer>;
    Room::handle(it: &mut Room, visitor: &str, command: &str) -> Vec<Answer>;
    Selfplay::new(rules: Rules, levels: &[Level], seed: u64) -> Result<Selfplay, SeatCountError>;
    Selfplay::undrawn(it: Selfplay) -> Selfplay;
    Selfplay::play(it: &mut Selfplay) -> Result<Report, RouteError>;
    Selfplay::play_watched(it: &mut Selfplay, chosen: impl FnMut()) -> Result<Report, RouteError>;
    Settings::save(it: &Settings) -> String;
    Settings::open(text: &str) -> Result<Settings, OpenError>;
    Shelved::new(id: &str, changed: u64, text: Result<String, String>) -> Shelved;
    Table::list(it: &Table, games: impl IntoIterator<Item = Shelved>) -> Answer;
    Table::resume(it: &mut Table, shelved: Shelved) -> Answer;
    Table::thought(it: &Table) -> Option<Thought>;
    Table::accept(it: &mut Table, reply: Reply) -> Option<Answer>;
    Table::new(game: Option<Game>, settings: Settings, seed: u64) -> Table;
    Table::with_progress(it: Table, progress: Progress) -> Table;
    Table::with_text_limit(it: Table, mebibytes: usize) -> Table;
    Table::game(it: &Table) -> Option<&Game>;
    Table::settings(it: &Table) -> Settings;
    Table::progress(it: &Table) -> &Progress;
    Table::revision(it: &Table) -> u64;
    Table::moment(it: &Table) -> u64;
    Table::handle(it: &mut Table, command: &str) -> Answer;
    Thought::question(it: &Thought) -> String;
    Thought::conclude(it: Thought, answer: &str) -> Option<Reply>;
    Thought::pause(it: &Thought) -> Duration;
    Thought::think(it: Thought, memory: &mut Memory, stop: impl Fn() -> bool + Sync) -> Option<Reply>;
}

constants! {
    Import::MAX_TEXT: usize;
    Table::MAX_COMMAND: usize;
}

fields! {
    Answer { event: String, is_for_all: bool, errand: Option<Errand> }
    Look { coloured: bool, numbered: bool, columns: Option<usize>, paged: bool }
    ReviewedMove { number: usize, notation: String, before: Option<bool>, after: Option<bool>, mistake: bool }
    RoomChanges { head: String, kept: usize, steps: Vec<String> }
}

variants! {
    Errand = Errand::List { 0: Range<usize> }
    Errand = Errand::Open { 0: String }
    Errand = Errand::Remove { 0: String }
    Knock = Knock::Enter { 0: String }
    Knock = Knock::Create { 0: Box<Room> }
    OpenError = OpenError::Newer { 0: u32 }
    OpenError = OpenError::Damaged { 0: String }
    OpenError = OpenError::Record { 0: RecordError }
}

implements! {
    Import: [FromStr<Err = OpenError>];
    Level: [serde::Serialize + serde::de::DeserializeOwned + FromStr<Err = UnknownLevel>];
    Look: [Default];
    Memory: [Default + Debug];
    OpenError: [Error + Display + From<RecordError>];
    Progress: [Default + serde::Serialize + serde::de::DeserializeOwned];
    Reach: [serde::Serialize];
    Report: [serde::Serialize + Display];
    ReviewedMove: [serde::Serialize];
    SeatCountError: [Error + Display];
    Settings: [serde::Serialize + serde::de::DeserializeOwned + Default];
    Thought: [Debug];
    UnknownLevel: [Error + Display];
}
