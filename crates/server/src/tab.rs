//! One page's own session, kept in a folder.

use pollster::block_on;
use sprouts_game::host::internal::Tab;
use sprouts_game::host::{Answer, Job, JobResult};

use crate::folder::Folder;
use crate::hub::{Caller, Session};

impl Session for Tab<Folder> {
    fn handle(&mut self, _: &Caller, command: &str) -> Vec<Answer> {
        block_on(self.handle(command))
    }

    fn accept(&mut self, result: JobResult) -> Vec<Answer> {
        block_on(self.accept(result))
    }

    fn moment(&self) -> u64 {
        self.moment()
    }

    fn job(&self) -> Option<Job> {
        self.job()
    }

    fn is_unsaved(&self) -> bool {
        self.is_unsaved()
    }

    fn save_again(&mut self) -> Vec<Answer> {
        block_on(self.save_again())
    }
}
