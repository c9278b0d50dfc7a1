//! A game's moves in reading order, with each side line after the move that it differs from.

use serde::Serialize;
use sprouts_rules::Record;

use crate::Game;
use crate::game::CHECKED;
use crate::history::{Action, History, Node};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct Entry {
    node: Node,
    /// The node that it was played from.
    after: Node,
    /// `None` for a resignation.
    number: Option<usize>,
    text: String,
    player: usize,
    /// 0 in the game proper, 1 in its side lines, and so on.
    depth: usize,
    starts_line: bool,
    /// Whether no move can follow it.
    ends_game: bool,
}

/// A move that is yet to be listed.
struct Pending {
    node: Node,
    before: Record,
    depth: usize,
    starts_line: bool,
    /// The other moves that were made from the same position.
    others: Vec<Node>,
}

/// The moves and resignations that follow `node`, with the one of the game proper first.
fn replies(history: &History, node: Node) -> Vec<Node> {
    let (mut replies, mut same_position) = (Vec::new(), vec![node]);
    while let Some(node) = same_position.pop() {
        history.children(node).for_each(|child| {
            if history.is_tidying(child) { &mut same_position } else { &mut replies }.push(child)
        });
    }
    if replies.len() > 1 {
        replies.sort_by_cached_key(|&reply| (!history.leads_to(reply, history.main), reply));
    }
    replies
}

pub(super) fn entries(game: &Game) -> Vec<Entry> {
    let (history, names) = (&game.history, game.names());
    let next = |node, before, depth| {
        let mut others = replies(history, node);
        (!others.is_empty()).then(|| Pending {
            node: others.remove(0),
            before,
            depth,
            starts_line: false,
            others,
        })
    };
    let (mut entries, mut pending) = (Vec::new(), Vec::from_iter(next(0, Record::new(game.rules()), 0)));
    while let Some(Pending { node, before: mut record, depth, starts_line, others }) = pending.pop() {
        let side_line = |&node: &Node| Pending {
            node,
            before: record.clone(),
            depth: depth + 1,
            starts_line: true,
            others: Vec::new(),
        };
        let side_lines: Vec<Pending> = others.iter().rev().map(side_line).collect();
        let (step, played) = (&history.steps[node - 1], record.moves().len());
        let (number, text, player) = match &step.action {
            Action::Move { made, wording, .. } => {
                record.play_as(made, wording).expect(CHECKED);
                (Some(played + 1), record.notation()[played].clone(), (game.first + played) % names.len())
            }
            Action::Resign(player) => (None, format!("{} resigned", names[*player]), *player),
            Action::Tidy => continue,
        };
        let ends_game = record.position().ending().is_some();
        entries.push(Entry { node, after: step.after, number, text, player, depth, starts_line, ends_game });
        pending.extend(next(node, record, depth).into_iter().chain(side_lines));
    }
    entries
}
