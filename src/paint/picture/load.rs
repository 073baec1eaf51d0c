//! Pictures that are in use, each decoded once.

use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use crate::assets::{Loader, decode_picture};
use crate::checksum::checksum;
use crate::display::Image;
use crate::lock::lock;
use crate::{Result, limits};

/// A picture that is still in use is not decoded again, so the rows of a batch share their logo.
pub(crate) fn load_picture(loader: &Loader, path: &Path) -> Result<Arc<Image>> {
    static IN_USE: Mutex<Vec<(u64, Weak<Image>)>> = Mutex::new(Vec::new());
    let in_use = || lock(&IN_USE);
    let bytes = loader.bytes(path, limits::BINARY_FILE_BYTES)?;
    let key = checksum(&bytes);
    if let Some(known) = in_use().iter().filter(|(known, _)| *known == key).find_map(|(_, picture)| picture.upgrade()) {
        return Ok(known);
    }
    let picture = Arc::new(Image::new(decode_picture(path, &bytes)?));
    let mut in_use = in_use();
    in_use.retain(|(_, picture)| picture.strong_count() > 0);
    in_use.push((key, Arc::downgrade(&picture)));
    Ok(picture)
}
