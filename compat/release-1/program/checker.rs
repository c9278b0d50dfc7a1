use std::error::Error;
use std::fmt::Display;

use sprouts_checker::{MisereChecker, NormalChecker, Rejection, Verdict};
use sprouts_rules::{Claim, Lands, MisereLine};

calls! {
    MisereChecker::new(proof: impl IntoIterator<Item = MisereLine>) -> Result<MisereChecker, Rejection>;
    MisereChecker::verify(it: &mut MisereChecker, position: &Lands) -> Result<Verdict, Rejection>;
    MisereChecker::verify_until(it: &mut MisereChecker, position: &Lands, stop: &(dyn Fn() -> bool + Sync))
        -> Result<Option<Verdict>, Rejection>;
    NormalChecker::new(proof: Vec<Claim>, threads: usize) -> Result<NormalChecker, Rejection>;
    NormalChecker::verify(it: &mut NormalChecker, position: &Lands) -> Result<Verdict, Rejection>;
    NormalChecker::verify_until(it: &mut NormalChecker, position: &Lands, stop: &(dyn Fn() -> bool + Sync))
        -> Result<Option<Verdict>, Rejection>;
}

fields! {
    Rejection { line: Option<usize>, position: String, cause: String }
    Verdict { wins: bool, nimber: Option<usize>, checked: usize }
}

implements! {
    Rejection: [Error + Display];
}
