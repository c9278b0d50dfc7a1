//! One person's own table, kept in a folder.

use sprouts_game::host::{Answer, Reply, Table, Thought};

use crate::desk::{Keeper, attempt};
use crate::store::Store;

pub(crate) struct Solo {
    table: Table,
    store: Store,
    /// What went wrong on opening the folder, for the first page that comes.
    notices: Vec<String>,
}

impl Solo {
    pub(crate) fn load(mut store: Store, seed: u64) -> Box<dyn Keeper> {
        let (table, notices) = store.load(seed);
        Box::new(Self { table, store, notices })
    }

    /// A game that cannot be saved goes on, with a notice.
    fn keep(&mut self, mut answers: Vec<Answer>) -> Vec<Answer> {
        self.notices.extend(self.store.keep(&self.table));
        answers.extend(self.notices.drain(..).map(|notice| Answer::error(&notice)));
        answers
    }
}

impl Keeper for Solo {
    fn handle(&mut self, _: &str, command: &str) -> Vec<Answer> {
        let answers = attempt(&mut self.table, |table, _| {
            let answer = table.handle(command);
            Ok(vec![self.store.complete(table, answer)])
        });
        self.keep(answers)
    }

    fn accept(&mut self, reply: Reply) -> Vec<Answer> {
        let answers = attempt(&mut self.table, |table, _| Ok(Vec::from_iter(table.accept(reply))));
        self.keep(answers)
    }

    fn moment(&self) -> u64 {
        self.table.moment()
    }

    fn thought(&self) -> Option<Thought> {
        self.table.thought()
    }
}
