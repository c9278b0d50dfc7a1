//! What can be asked of any session without changing it.

use sprouts_drawing::Sheet;

use super::board::Board;
use crate::formats::{Settings, link};
use crate::model::{Setup, remarks};
use crate::print::{Captions, Look};
use crate::protocol::{Event, Form};

/// The game up to what is on the board, or in an analysis the whole line that goes through it.
pub(crate) fn export(board: &Board, form: Form, settings: Settings) -> Event {
    let (game, cursor) = (&board.game, board.cursor());
    let end = if board.is_looking() { game.history.end_of(cursor.tip) } else { cursor.here };
    let numbered = settings.show_numbers || board.is_looking();
    let (look, captions) =
        (Look { coloured: settings.coloured, ..Look::default() }, Captions::for_the_page(game, end));
    let (ending, text) = match form {
        Form::Text => {
            return Event::Text {
                link: link::encode(game, end),
                puzzle: link::encode(game, cursor.here) + link::PUZZLE,
                record: game.record_at(end).to_string(),
                last_move: game.record_at(cursor.here).notation().last().cloned(),
                is_aside: game.history.is_aside(end),
            };
        }
        Form::Pages => {
            return Event::Pages { pages: game.handout_to(end, Look { paged: true, ..look }, &captions) };
        }
        Form::SavedGame => (".json", game.save()),
        Form::Picture => (".svg", game.svg_at(cursor.here, Look { numbered, ..look }, &captions)),
        Form::Handout => ("-moves.svg", game.handout_to(end, look, &captions).concat()),
    };
    let spots = if game.rules().brussels { "crosses" } else { "dots" };
    let start =
        if game.setup.is_some() { "position".into() } else { format!("{}-{spots}", game.rules().spots) };
    Event::File { name: format!("sprouts-{start}-{}{ending}", &game.id()[..4]), text }
}

/// What the rules of a setup settle in advance.
pub(crate) fn forecast(setup: Setup) -> Event {
    let opening = setup.opening(Sheet::shaped(1.0)).ok();
    Event::Forecast { message: opening.and_then(|opening| remarks::forecast(&opening.origin)) }
}
