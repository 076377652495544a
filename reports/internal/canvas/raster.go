package canvas

import (
	"image/color"
	"sync"
)

// subpixel is the number of steps across a pixel. All the arithmetic is whole, so every processor gives the same picture.
const subpixel = 256

// A raster fills polygons with smooth edges. Each edge notes, in the pixels that it crosses, how much it changes
// the cover of everything to their right; a running sum along each row then gives the cover itself.
// Unlike x/image/vector, it visits only what lies between a row's edges, not a shape's whole bounding box.
type raster struct {
	width, height, channels int
	pixels                  []byte

	changes     []int32 // rows of width+2; all zero between shapes
	left, right []int   // by row: the changes that are in use
	top, bottom int
}

var rasters sync.Pool

// newRaster returns a white picture.
func newRaster(width, height, channels int) *raster {
	r, ok := rasters.Get().(*raster)
	if !ok {
		r = new(raster)
	}
	*r = raster{
		width: width, height: height, channels: channels, top: height,
		pixels:  resize(r.pixels, width*height*channels),
		changes: resize(r.changes, (width+2)*height),
		left:    make([]int, height), right: make([]int, height),
	}
	r.pixels[0] = 0xff
	repeat(r.pixels, 1)
	return r
}

func (r *raster) release() { rasters.Put(r) }

func resize[T byte | int32](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// repeat fills b with copies of its first n bytes.
func repeat(b []byte, n int) {
	for ; n < len(b); n *= 2 {
		copy(b[n:], b[:n])
	}
}

// polygon adds a closed outline, in subpixels with y downwards, to the shape that fill will paint.
func (r *raster) polygon(corners []spot) {
	for i, from := range corners {
		r.edge(from, corners[(i+1)%len(corners)])
	}
}

func (r *raster) edge(a, b spot) {
	sign := 1
	if a.y > b.y {
		a, b, sign = b, a, -1
	}
	y, end := max(a.y, 0), min(b.y, r.height*subpixel)
	if y >= end {
		return
	}
	r.top, r.bottom = min(r.top, y/subpixel), max(r.bottom, (end-1)/subpixel+1)
	xAt := func(y int) int { return min(max(a.x+(b.x-a.x)*(y-a.y)/(b.y-a.y), 0), r.width*subpixel) }
	for x := xAt(y); y < end; {
		nextY := min((y/subpixel+1)*subpixel, end)
		nextX := xAt(nextY)
		r.cross(y/subpixel, min(x, nextX), max(x, nextX), sign*(nextY-y))
		x, y = nextX, nextY
	}
}

// cross notes the part of an edge that runs from x0 to x1 within one row, and falls by the given amount.
func (r *raster) cross(row, x0, x1, fall int) {
	first, last := x0/subpixel, x1/subpixel
	if r.right[row] == 0 {
		r.left[row] = first
	}
	r.left[row], r.right[row] = min(r.left[row], first), max(r.right[row], last+2)
	changes := r.changes[row*(r.width+2):]
	fallen := 0
	for column := first; column <= last; column++ {
		from, to := max(x0, column*subpixel), min(x1, (column+1)*subpixel)
		part := fall - fallen
		if column < last {
			part = fall*(to-x0)/(x1-x0) - fallen
		}
		fallen += part
		middle := (from+to)/2 - column*subpixel
		changes[column] += int32(part * (subpixel - middle))
		changes[column+1] += int32(part * middle)
	}
}

// fill paints the polygons added since the last fill. Where they overlap, they must wind the same way.
func (r *raster) fill(c color.RGBA) {
	ink := []byte{c.R, c.G, c.B}[:r.channels]
	for row := r.top; row < r.bottom; row++ {
		changes := r.changes[row*(r.width+2):][:r.right[row]]
		pixels := r.pixels[row*r.width*r.channels:]
		cover := 0
		for x := r.left[row]; x < min(len(changes), r.width); {
			cover += int(changes[x])
			end := x + 1
			for end < len(changes) && changes[end] == 0 {
				end++
			}
			blend(pixels[x*r.channels:min(end, r.width)*r.channels], ink, max(cover, -cover)/subpixel)
			x = end
		}
		clear(changes[r.left[row]:])
		r.left[row], r.right[row] = 0, 0
	}
	r.top, r.bottom = r.height, 0
}

// blend lays ink on a run of pixels, of which it covers the given number of parts in subpixel.
func blend(run, ink []byte, cover int) {
	switch {
	case cover >= subpixel:
		repeat(run, copy(run, ink))
	case cover > 0:
		for i := 0; i < len(run); i += len(ink) {
			for j, v := range ink {
				run[i+j] = byte((int(run[i+j])*(subpixel-cover) + int(v)*cover + subpixel/2) / subpixel)
			}
		}
	}
}
