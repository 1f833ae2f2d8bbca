package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

// A file is one member of an archive.
type file struct {
	path string
	mode fs.FileMode
	data []byte
}

const (
	program  fs.FileMode = 0o755
	document fs.FileMode = 0o644
)

// epoch is the date of every file.
var epoch = time.Date(2020, time.January, 1, 12, 0, 0, 0, time.UTC)

func packZip(files []file) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: epoch}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func packTar(files []file) ([]byte, error) {
	var out bytes.Buffer
	squeezed, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // It refuses only an unknown level.
	archive := tar.NewWriter(squeezed)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: f.path, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: epoch}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), squeezed.Close())
	return out.Bytes(), err
}
