package discordtest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"io"
	"net/http"
	"time"
)

// PostSigned posts a body to an interactions endpoint as signed with key at the
// given time, and returns the status and body of the answer.
func PostSigned(url string, key ed25519.PrivateKey, at time.Time, body []byte) (int, []byte, error) {
	return postSigned(http.DefaultClient, url, key, at, body)
}

func postSigned(client *http.Client, url string, key ed25519.PrivateKey, at time.Time, body []byte) (int, []byte, error) {
	req, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	timestamp := id(at.Unix())
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("X-Signature-Timestamp", timestamp)
	req.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(key, append([]byte(timestamp), body...))))
	resp, err := client.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	return resp.StatusCode, answer, err
}

// deliverHTTP leaves the interaction unanswered if the endpoint cannot be reached.
func (s *Server) deliverHTTP(i *Interaction, url string) {
	status, body, err := postSigned(s.endpointClient, url, s.Key, s.now(), i.payload)
	if err != nil {
		return
	}
	if status == http.StatusOK {
		err = checkOpenAPI(http.MethodPost, callbackRoute, body)
	}
	defer s.lock()()
	switch {
	case err != nil:
		s.invalid(err)
	case status == http.StatusOK:
		s.respond(i, body, nil)
	case status != http.StatusAccepted || len(body) > 0:
		s.violate("the endpoint answered %s with %d", i.name, status)
	}
}
