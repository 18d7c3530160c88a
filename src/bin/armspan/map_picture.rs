//! The map's own picture, read for a drawing.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::{tiny_skia, usvg};

use crate::failure::{Failure, Outcome};
use crate::files;

/// The largest file that is copied into a drawing.
const MEGABYTES: usize = 100;
/// The largest picture that is decoded.
const MEGAPIXELS: f32 = 300.0;
/// The side, in pixels, of the copy that shows whether a picture can be decoded.
const PROOF: u16 = 512;

/// The picture as a data URL. Its kind is that of its bytes, whatever its name says.
pub fn read(path: &Path) -> Outcome<String> {
    let bytes = files::read(
        path,
        MEGABYTES * 1_000_000,
        &format!("{MEGABYTES} MB for a drawing's picture"),
    )?;
    let found = infer::get(&bytes).map(|kind| kind.mime_type());
    let media_type = files::allowed_picture(path, found)?;
    let base64 = BASE64_STANDARD.encode(bytes);
    Ok(format!("data:{media_type};base64,{base64}"))
}

/// The renderer skips what it cannot decode and reports nothing, so this draws the picture alone and looks.
pub fn check(path: &Path, url: &str) -> Outcome<()> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg"><image image-rendering="optimizeSpeed" href="{url}"/></svg>"#
    );
    let unreadable = || {
        Failure::new(format!(
            "{} cannot be decoded, or is wholly transparent",
            path.display()
        ))
    };
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default());
    let tree = tree.map_err(|_| unreadable())?;
    let width = tree.size().width();
    let height = tree.size().height();
    if width * height > MEGAPIXELS * 1e6 {
        return Err(Failure::new(format!(
            "{} is past the limit of {MEGAPIXELS} million pixels",
            path.display()
        )));
    }
    let mut proof = tiny_skia::Pixmap::new(PROOF.into(), PROOF.into()).ok_or_else(unreadable)?;
    let scale =
        tiny_skia::Transform::from_scale(f32::from(PROOF) / width, f32::from(PROOF) / height);
    resvg::render(&tree, scale, &mut proof.as_mut());
    if proof.pixels().iter().any(|pixel| pixel.alpha() > 0) {
        Ok(())
    } else {
        Err(unreadable())
    }
}
