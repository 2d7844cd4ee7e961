//! Files and photos that the bot uploads, with the checks that Telegram makes.

use std::{fmt, sync::Arc};

use resvg::tiny_skia::Pixmap;
use serde_json::{Value, json};

use super::refusal::Refusal;

const LARGEST_PHOTO: usize = 10 << 20;
pub(super) const LARGEST_UPLOAD: usize = 50 << 20;

#[derive(Clone, PartialEq, Eq)]
pub struct Photo {
    pub width: u32,
    pub height: u32,
    pub png: Arc<[u8]>,
}

impl fmt::Debug for Photo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a photo of {} × {}", self.width, self.height)
    }
}

/// An uploaded file, as it stands among a call's parameters.
pub fn uploaded(name: &str, bytes: &[u8]) -> Value {
    json!({ "name": name, "hex": hex::encode(bytes) })
}

/// The name and bytes of a field, or of the part that it points to.
fn read(params: &Value, field: &str) -> Result<(String, Vec<u8>), Refusal> {
    let part = params[field].as_str().and_then(|link| link.strip_prefix("attach://"));
    let file = &params[part.unwrap_or(field)];
    let read = || Some((file["name"].as_str()?.into(), hex::decode(file["hex"].as_str()?).ok()?));
    read().ok_or_else(|| Refusal::bad_request(&format!("there is no {field} in the request")))
}

/// A document's name and text.
pub(super) fn document(params: &Value) -> Result<(String, String), Refusal> {
    read(params, "document").map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into()))
}

/// Telegram takes more formats than PNG, which is all that the bot sends.
pub(super) fn photo(params: &Value) -> Result<Photo, Refusal> {
    let (_, png) = read(params, "photo")?;
    let image = Pixmap::decode_png(&png).ok().filter(|_| png.len() <= LARGEST_PHOTO);
    let image = image.ok_or(Refusal::bad_request("IMAGE_PROCESS_FAILED"))?;
    let (width, height) = (image.width(), image.height());
    if width + height > 10_000 || width.max(height) > 20 * width.min(height) {
        return Err(Refusal::bad_request("PHOTO_INVALID_DIMENSIONS"));
    }
    Ok(Photo { width, height, png: png.into() })
}
