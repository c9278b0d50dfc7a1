//! All of a player's games, out to one file and in from one. Both go in parts, as the file can be far longer than a message.

use super::games::{Merged, get, latest_first, merge};
use super::list::cannot_read;
use super::notice::Notice;
use super::store::Store;
use crate::formats::{Unreadable, archive};
use crate::model::{Game, Message};
use crate::protocol::{Event, Fault, Imported};

/// A part of an export ends with the game that takes it past this many bytes.
const PART: usize = 1 << 20;

/// The most lines above the header.
const MAX_TITLE: usize = 20;

pub(super) async fn export(ids: &[String], store: &impl Store) -> Result<Event, Event> {
    let (mut text, mut count, mut damaged) =
        (if ids.is_empty() { archive::header() } else { String::new() }, 0, 0);
    while count < ids.len() && text.len() < PART {
        if let Some(stored) = get(&ids[count], store).await.map_err(cannot_read)? {
            let line = archive::line(&stored.text, stored.date);
            damaged += usize::from(line.is_none());
            text.extend(line);
        }
        count += 1;
    }
    Ok(Event::Exported { text, count, damaged })
}

/// A file that is on its way in. Each game is stored as soon as its line is whole.
#[derive(Default)]
pub(super) struct Importer {
    parts: usize,
    lines: usize,
    has_header: bool,
    /// The line that is not yet whole. It stops growing once it is too long.
    line: String,
    /// The likeness of each stored game.
    known: Vec<u64>,
    tally: Imported,
}

impl Importer {
    /// Takes the next part, in which a game may have `max_bytes`. An error ends the import, and what is stored stays.
    pub(super) async fn take(
        &mut self,
        (text, part, is_last): (String, usize, bool),
        max_bytes: usize,
        store: &impl Store,
    ) -> Result<Event, Event> {
        let mut own = std::mem::take(self);
        if part == 0 {
            own = Self::default();
            for (id, _) in latest_first(store).await.map_err(cannot_read)? {
                let stored = get(&id, store).await.ok().flatten();
                own.known.extend(stored.and_then(|stored| archive::likeness(&stored.text)));
            }
        } else if part != own.parts {
            return Err(Fault::PartLost.into());
        }
        for piece in text.split_inclusive(['\n', '\r']).chain(is_last.then_some("\n")) {
            if own.line.len() <= max_bytes {
                own.line += piece;
            }
            if piece.ends_with(['\n', '\r']) {
                let line = std::mem::take(&mut own.line);
                own.take_line(&line, max_bytes, store).await?;
                own.lines += usize::from(piece.ends_with('\n'));
            }
            if !own.has_header && own.lines > MAX_TITLE {
                break;
            }
        }
        if !own.has_header && (is_last || own.lines > MAX_TITLE) {
            return Err(Event::error(Notice::NotAFileOfGames));
        }
        let tally = own.tally.clone();
        if !is_last {
            *self = Self { parts: part + 1, ..own };
        }
        Ok(Event::Imported { tally })
    }

    async fn take_line(&mut self, line: &str, max_bytes: usize, store: &impl Store) -> Result<(), Event> {
        // Two files that were joined have two headers.
        if line.len() < 1000 && archive::is_header(line).map_err(Fault::from)? {
            self.has_header = true;
            return Ok(());
        } else if !self.has_header
            || line.trim_matches(|c: char| c.is_whitespace() || c.is_control()).is_empty()
        {
            return Ok(());
        }
        let likeness = archive::likeness(line);
        if likeness.is_some_and(|likeness| self.known.contains(&likeness)) {
            self.tally.known += 1;
            return Ok(());
        }
        let too_large = Unreadable::TooLarge { mebibytes: max_bytes >> 20 };
        match if line.len() > max_bytes { Err(too_large) } else { Game::read(line) } {
            Ok(game) => {
                let merged = merge(game, archive::date(line).unwrap_or_else(|| store.now()), store).await;
                let cannot =
                    |cause| Event::error(Notice::CannotImport { cause, place: store.location(None) });
                *match merged.map_err(cannot)?.1 {
                    Merged::Added => &mut self.tally.added,
                    Merged::Updated => &mut self.tally.updated,
                    Merged::Known => &mut self.tally.known,
                } += 1;
                self.known.extend(likeness);
            }
            Err(cause) => {
                let fault = Notice::FaultInLine { line: self.lines + 1, cause: Message::of(cause) };
                self.tally.fault.get_or_insert(Message::of(fault));
                self.tally.unreadable += 1;
            }
        }
        Ok(())
    }
}
