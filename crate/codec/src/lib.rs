//! Image files to pixels, and pixels to PNG.
//!
//! A generic decoder is compiled with the settings of the crate that names it, so they are all named in this one,
//! which is built small.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::tga::TgaDecoder;

/// The most pixels in one image: 256 MiB of them.
pub const MAX_PIXELS: u64 = 1 << 26;

/// Why bytes could not become an image.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// The file is damaged, or in a format that is not read.
    #[error("not a readable PNG, JPEG, WebP or TGA image: {0}")]
    Unreadable(String),
    /// It has no pixels, or too many.
    #[error("the image is {0}x{1}; it must have from 1 to {MAX_PIXELS} pixels")]
    Size(u32, u32),
    /// The buffer does not hold four bytes for each pixel.
    #[error("{0} bytes are not the pixels of a {1}x{2} RGBA image")]
    Length(usize, u32, u32),
}

type Result<T> = std::result::Result<T, ImageError>;

/// A file's picture.
pub struct Decoded {
    /// Width and height.
    pub size: [u32; 2],
    /// RGBA8 with straight alpha, top row first.
    pub pixels: Vec<u8>,
}

/// How many pixels an image of this size has, if it is allowed.
pub fn area([width, height]: [u32; 2]) -> Result<usize> {
    let area = u64::from(width) * u64::from(height);
    if (1..=MAX_PIXELS).contains(&area) { Ok(area as usize) } else { Err(ImageError::Size(width, height)) }
}

/// Reads a PNG, JPEG or TGA file, or with the `webp` feature a WebP. Of an animation, the first frame counts.
pub fn decode(file: &[u8]) -> Result<Decoded> {
    match file {
        [0x89, b'P', b'N', b'G', ..] => png(file),
        [0xff, 0xd8, ..] => jpeg(file),
        #[cfg(feature = "webp")]
        [b'R', b'I', b'F', b'F', ..] => webp(file),
        // TGA alone has no signature.
        _ => match image::guess_format(file) {
            Ok(format) => Err(unreadable(format_args!("{} is not supported", format.to_mime_type()))),
            Err(_) => tga(file),
        },
    }
}

/// A PNG file of RGBA8 pixels with straight alpha.
pub fn encode_png([width, height]: [u32; 2], pixels: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels));
    written.map_err(|_| ImageError::Length(pixels.len(), width, height))?;
    Ok(file)
}

fn unreadable(cause: impl ToString) -> ImageError {
    ImageError::Unreadable(cause.to_string())
}

fn png(file: &[u8]) -> Result<Decoded> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let size = decoder.read_header_info().map_err(unreadable)?.size().into();
    let area = area(size)?;
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut samples = vec![0; area * reader.output_color_type().0.samples()];
    reader.next_frame(&mut samples).map_err(unreadable)?;
    widen(size, samples)
}

fn jpeg(file: &[u8]) -> Result<Decoded> {
    let mut decoder = jpeg_decoder::Decoder::new(file);
    decoder.read_info().map_err(unreadable)?;
    let info = decoder.info().ok_or_else(|| unreadable("it has no frame"))?;
    let size = [info.width, info.height].map(u32::from);
    area(size)?;
    let mut samples = decoder.decode().map_err(unreadable)?;
    match info.pixel_format {
        jpeg_decoder::PixelFormat::L16 => return Err(unreadable("a JPEG must have 8 bits for each channel")),
        jpeg_decoder::PixelFormat::CMYK32 => samples.as_chunks_mut().0.iter_mut().for_each(ink_to_light),
        jpeg_decoder::PixelFormat::L8 | jpeg_decoder::PixelFormat::RGB24 => {}
    }
    widen(size, samples)
}

fn ink_to_light(pixel: &mut [u8; 4]) {
    let [cyan, magenta, yellow, black] = *pixel;
    let light = |ink: u8| (u16::from(!ink) * u16::from(!black) / 255) as u8;
    *pixel = [light(cyan), light(magenta), light(yellow), 255];
}

#[cfg(feature = "webp")]
fn webp(file: &[u8]) -> Result<Decoded> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(unreadable)?;
    let size = decoder.dimensions().into();
    let mut samples = vec![0; area(size)? * if decoder.has_alpha() { 4 } else { 3 }];
    decoder.read_image(&mut samples).map_err(unreadable)?;
    widen(size, samples)
}

fn tga(file: &[u8]) -> Result<Decoded> {
    let decoder = TgaDecoder::new(file).map_err(unreadable)?;
    let size = decoder.dimensions().into();
    let mut samples = vec![0; area(size)? * usize::from(decoder.color_type().bytes_per_pixel())];
    decoder.read_image(&mut samples).map_err(unreadable)?;
    widen(size, samples)
}

/// Grey or RGB samples, with or without alpha, as RGBA. Their count says which they are.
fn widen(size: [u32; 2], samples: Vec<u8>) -> Result<Decoded> {
    let pixels: Vec<[u8; 4]> = match samples.len() / area(size)? {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => return Ok(Decoded { size, pixels: samples }),
    };
    Ok(Decoded { size, pixels: pixels.into_flattened() })
}
