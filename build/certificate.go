package main

import (
	"bytes"
	"context"
	"crypto"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/sassoftware/relic/v8/lib/authenticode"
	"github.com/sassoftware/relic/v8/lib/binpatch"
	"github.com/sassoftware/relic/v8/lib/certloader"
	"github.com/sassoftware/relic/v8/lib/fruit/csblob"
	"github.com/sassoftware/relic/v8/lib/fruit/machos"
	"github.com/sassoftware/relic/v8/lib/pkcs7"
	"github.com/sassoftware/relic/v8/lib/pkcs9"
	"software.sslmate.com/src/go-pkcs12"
)

// A certificate is a publisher's, with its key and the chain that issued it.
type certificate struct{ certloader.Certificate }

// loadCertificate reads the variables that begin with prefix, and returns nil if
// they name no file. They are not flags, because one of them is a password.
func loadCertificate(prefix string) (*certificate, error) {
	path := os.Getenv(prefix + "_CERTIFICATE")
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s_CERTIFICATE: %w", prefix, err)
	}
	key, leaf, chain, err := pkcs12.DecodeChain(data, os.Getenv(prefix+"_PASSWORD"))
	if err != nil {
		return nil, fmt.Errorf("%s must be a .p12 or .pfx file that %s_PASSWORD opens: %w", path, prefix, err)
	}
	c := &certificate{certloader.Certificate{PrivateKey: key, Leaf: leaf, Certificates: append([]*x509.Certificate{leaf}, chain...)}}
	if url := os.Getenv(prefix + "_TIMESTAMP"); url != "" {
		c.Timestamper = timestampServer(url)
	}
	return c, nil
}

// signPE adds an Authenticode signature.
func (c *certificate) signPE(binary []byte) ([]byte, error) {
	digest, err := authenticode.DigestPE(bytes.NewReader(binary), crypto.SHA256, false)
	if err != nil {
		return nil, err
	}
	patch, _, err := digest.Sign(context.Background(), &c.Certificate, &authenticode.OpusParams{Description: "Shoal"})
	if err != nil {
		return nil, err
	}
	return patched(binary, patch)
}

// entitlements let a program with the hardened runtime ask for the microphone.
const entitlements = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>com.apple.security.device.audio-input</key><true/></dict></plist>
`

// signMachO asks for the hardened runtime too, without which Apple notarises nothing.
func (c *certificate) signMachO(binary, info, resources []byte) ([]byte, error) {
	patch, _, err := machos.Sign(context.Background(), bytes.NewReader(binary), &c.Certificate,
		&csblob.SignatureParams{HashFunc: crypto.SHA256, InfoPlist: info, Resources: resources, Flags: csblob.FlagRuntime, Entitlement: []byte(entitlements)})
	if err != nil {
		return nil, err
	}
	return patched(binary, patch)
}

// patched goes through the disk, since a patch applies only to a file.
func patched(binary []byte, patch *binpatch.PatchSet) ([]byte, error) {
	dir, err := os.MkdirTemp("", "shoal-sign")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	before, after := filepath.Join(dir, "before"), filepath.Join(dir, "after")
	if err := os.WriteFile(before, binary, 0o600); err != nil {
		return nil, err
	}
	f, err := os.Open(before)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err := patch.Apply(f, after); err != nil {
		return nil, err
	}
	return os.ReadFile(after)
}

// A timestampServer is the URL of an RFC 3161 service. Its word on when a signature
// was made keeps that signature good after the certificate has expired.
type timestampServer string

func (url timestampServer) Timestamp(ctx context.Context, r *pkcs9.Request) (*pkcs7.ContentInfoSignedData, error) {
	hash := r.Hash.New()
	hash.Write(r.EncryptedDigest)
	question, request, err := pkcs9.NewRequest(string(url), r.Hash, hash.Sum(nil))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: time.Minute}).Do(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, response.Status)
	}
	answer, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err != nil {
		return nil, err
	}
	return question.ParseResponse(answer)
}
