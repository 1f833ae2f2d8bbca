package paint

import "math"

// A garden is the pond's plants, from back to front. They stand tall at the
// sides and leave the middle open, where the fish and the clam must be seen.
type garden struct {
	far, back, shrubs bed // these hold still in the lighter picture
	near, front       bed
}

func plantGarden() garden {
	g := garden{
		far:   bed{haze: 0.72, dark: 0.85, blur: 0.3},
		back:  bed{haze: 0.5, dark: 0.2, blur: 0.1},
		front: bed{dark: 0.9, blur: 0.4},
	}
	d := random(8)
	for _, x := range [...]float64{90, 200, 330, 430, 590, 1010, 1150, 1250, 1390, 1500} {
		tall := 170 + 0.55*math.Abs(x-800)
		g.far.weed(&d, xy(x, 800), 1, tall*1.1, 36, 0)
		g.far.grass(&d, xy(x+45, 800), 4, tall*0.8, 6)
	}

	g.back.grass(&d, xy(150, 830), 8, 470, 8)
	g.back.weed(&d, xy(235, 825), 2, 440, 44, 0.1)
	g.back.grass(&d, xy(400, 822), 7, 270, 6.5)
	g.back.weed(&d, xy(530, 815), 2, 150, 24, 0.75)
	g.back.grass(&d, xy(640, 808), 6, 80, 3.5)
	g.back.grass(&d, xy(985, 810), 6, 100, 3.5)
	g.back.grass(&d, xy(1165, 824), 7, 250, 6.5)
	g.back.weed(&d, xy(1345, 825), 3, 400, 42, 0.1)
	g.back.grass(&d, xy(1470, 834), 8, 500, 8)

	g.near.grass(&d, xy(95, 880), 8, 330, 8.5)
	g.shrubs.weed(&d, xy(165, 884), 3, 200, 33, 0.95)
	g.shrubs.fern(&d, xy(432, 878), 5, 125)
	g.near.grass(&d, xy(505, 868), 6, 70, 3.5)
	g.near.grass(&d, xy(1075, 872), 6, 62, 3.5)
	g.shrubs.weed(&d, xy(1170, 880), 3, 150, 28, 1)
	g.shrubs.fern(&d, xy(1425, 886), 5, 150)
	g.near.grass(&d, xy(1530, 884), 8, 350, 8.5)
	g.shrubs.fern(&d, xy(22, 342), 4, 78)
	g.near.grass(&d, xy(1585, 238), 6, 80, 3.5)

	g.front.grass(&d, xy(10, 960), 5, 290, 19)
	g.front.grass(&d, xy(1600, 960), 5, 250, 19)
	return g
}

// fanned returns where the ith of count stalks stands in its clump, from -1 to 1.
func fanned(i, count int) float64 { return float64(2*i+1)/float64(count) - 1 }

// grass plants a tuft of ribbons.
func (b *bed) grass(d *random, root vec, count int, height, width float64) {
	for i := range count {
		side := fanned(i, count)
		b.plants = append(b.plants, plant{
			root: root.Add(xy(side*width*3, d.between(-3, 3))), height: height * d.between(0.5, 1), width: width * d.between(0.75, 1.1),
			lean: side*0.2 + d.between(-0.06, 0.06), arch: side*0.4 + d.between(-0.3, 0.3), give: 0.36, own: d.between(0, 1.8),
			blush: d.between(0, 0.22), light: d.between(0.65, 1.1),
		})
	}
}

// weed plants upright stems with broad leaves.
func (b *bed) weed(d *random, root vec, count int, height, leaf, blush float64) {
	for i := range count {
		side, height := fanned(i, count), height*d.between(0.62, 1)
		b.plants = append(b.plants, plant{
			root: root.Add(xy(side*leaf*0.5, 0)), height: height, width: 2,
			lean: side * 0.3, arch: d.between(-0.25, 0.25), give: 0.24, own: d.between(0, 1.8),
			leaves: min(mostRows-2, int(height/leaf*1.9)), leaf: leaf, blush: blush, light: d.between(0.8, 1.05),
		})
	}
}

// fern plants a rosette of arching fronds.
func (b *bed) fern(d *random, root vec, count int, height float64) {
	for i := range count {
		side := fanned(i, count)
		b.plants = append(b.plants, plant{
			root: root, height: height * d.between(0.75, 1), width: 1.4,
			lean: side * 0.75, arch: side*1.1 + d.between(-0.2, 0.2), give: 0.16, own: d.between(0, 1.8),
			leaves: 11, leaf: height * 0.17, blush: d.between(0.05, 0.25), light: d.between(0.85, 1.2),
		})
	}
}
