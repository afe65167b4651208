//! Gathers a picture's rows into one that may be smaller.

use crate::raster::Image;

/// Each new pixel is the mean of the old ones that start in it.
pub struct Shrinker {
    from: [usize; 2],
    image: Image,
    /// For each old column, the new one.
    columns: Vec<usize>,
    /// For each pixel of the unfinished row, the sums of its four channels and their count.
    sums: Vec<[u64; 5]>,
    rows_added: usize,
}

impl Shrinker {
    pub fn new(from: [usize; 2], longest: usize) -> Self {
        let [width, height] = from.map(|side| side.min(longest));
        let columns = (0..from[0]).map(|x| x * width / from[0]).collect();
        let (image, sums) = (Image::new(width, height), vec![[0; 5]; width]);
        Self { from, image, columns, sums, rows_added: 0 }
    }

    /// The next row, as bytes of grey or of red, green and blue, with or without alpha.
    pub fn add(&mut self, row: &[u8]) {
        let (width, height) = (self.image.width(), self.image.height());
        let [y, next_y] = [0, 1].map(|ahead| (self.rows_added + ahead) * height / self.from[1]);
        self.rows_added += 1;
        let pixels = row.chunks_exact(row.len() / self.from[0]).map(|pixel| match *pixel {
            [red, green, blue, alpha] => [alpha, red, green, blue],
            [red, green, blue] => [u8::MAX, red, green, blue],
            [grey, alpha] => [alpha, grey, grey, grey],
            _ => [u8::MAX, pixel[0], pixel[0], pixel[0]],
        });
        let mut frame = self.image.frame();
        let new_row = &mut frame.pixels_mut()[y * width..][..width];
        if self.from == [width, height] {
            new_row.iter_mut().zip(pixels).for_each(|(new, old)| *new = u32::from_be_bytes(old));
            return;
        }
        for (&column, [alpha, red, green, blue]) in self.columns.iter().zip(pixels) {
            let sums = self.sums[column].iter_mut().zip([alpha, red, green, blue, 1]);
            sums.for_each(|(sum, value)| *sum += u64::from(value));
        }
        if next_y > y {
            for (new, sums) in new_row.iter_mut().zip(&mut self.sums) {
                let [channels @ .., count] = std::mem::take(sums);
                *new = u32::from_be_bytes(channels.map(|sum| ((sum + count / 2) / count) as u8));
            }
        }
    }

    pub fn finish(self) -> Image {
        self.image
    }
}
