use std::borrow::Cow;

use sprouts_page::file;

calls! {
    file(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)>;
}
