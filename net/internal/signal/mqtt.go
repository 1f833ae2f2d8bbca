package signal

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"net/url"
	"strings"
	"time"

	"github.com/eclipse/paho.mqtt.golang/packets"

	"shoal/internal/lang"
)

// maxMQTTPacket is an envelope, with room for its topic.
const maxMQTTPacket = uint32(MaxEnvelope + 256)

// An mqttConn speaks MQTT 3.1.1 at QoS 0. It uses Paho's packets without its
// client, which cannot ping on demand.
type mqttConn struct {
	stream stream
	topic  string
	path   *path
	pong   chan struct{}
}

func dialMQTT(ctx context.Context, u *url.URL, topic [16]byte, p *path) (conn, error) {
	stream, err := dialMQTTStream(ctx, u)
	if err != nil {
		return nil, err
	}
	c := &mqttConn{stream, "shoal/" + hex.EncodeToString(topic[:]), p, make(chan struct{}, 1)}
	if err := c.subscribe(ctx, u.User); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func dialMQTTStream(ctx context.Context, u *url.URL) (stream, error) {
	switch u.Scheme {
	case "ws", "wss":
		anonymous := *u
		anonymous.User = nil
		s, err := dialSocket(ctx, &anonymous, "mqtt")
		if err != nil {
			return nil, err
		}
		return &socketStream{socket: s}, nil
	case "mqtts":
		return dialStream(ctx, u.Hostname(), cmp.Or(u.Port(), "8883"), true)
	default:
		return dialStream(ctx, u.Hostname(), cmp.Or(u.Port(), "1883"), false)
	}
}

func (c *mqttConn) subscribe(ctx context.Context, user *url.Userinfo) error {
	defer context.AfterFunc(ctx, c.close)()

	connect := &packets.ConnectPacket{
		FixedHeader:      packets.FixedHeader{MessageType: packets.Connect},
		ProtocolName:     "MQTT",
		ProtocolVersion:  4,
		CleanSession:     true,
		Keepalive:        uint16(3 * heartbeat / time.Second),
		ClientIdentifier: rand.Text()[:23], // the longest that every broker must take
	}
	if user != nil {
		password, given := user.Password()
		connect.UsernameFlag, connect.Username = true, user.Username()
		connect.PasswordFlag, connect.Password = given, []byte(password)
	}
	if err := c.write(ctx, connect); err != nil {
		return err
	}
	for {
		packet, err := packets.ReadPacketWithLimit(c.stream, maxMQTTPacket)
		if err != nil {
			return err
		}
		switch packet := packet.(type) {
		case *packets.ConnackPacket:
			if packet.ReturnCode != packets.Accepted {
				return lang.Errorf("it refused %s (%s)", refused(packet.ReturnCode), strings.TrimPrefix(packets.ConnackReturnCodes[packet.ReturnCode], "Connection Refused: "))
			}
			err = c.write(ctx, &packets.SubscribePacket{
				FixedHeader: packets.FixedHeader{MessageType: packets.Subscribe, Qos: 1},
				MessageID:   1,
				Topics:      []string{c.topic},
				Qoss:        []byte{0},
			})
			if err != nil {
				return err
			}
		case *packets.SubackPacket:
			if !bytes.Equal(packet.ReturnCodes, []byte{0}) {
				return lang.Errorf("it refused the subscription")
			}
			return nil
		}
	}
}

// refused says what a broker objects to.
func refused(code byte) string {
	if code == packets.ErrRefusedBadUsernameOrPassword || code == packets.ErrRefusedNotAuthorised {
		return "the login"
	}
	return "us"
}

func (c *mqttConn) receive(ctx context.Context) error {
	defer context.AfterFunc(ctx, c.close)()
	packet, err := packets.ReadPacketWithLimit(c.stream, maxMQTTPacket)
	switch packet := packet.(type) {
	case *packets.PublishPacket:
		if err == nil && !packet.Retain { // We retain nothing, so that would be a stranger's replay.
			c.path.hear(packet.Payload)
		}
	case *packets.PingrespPacket:
		wake(c.pong)
	}
	return err
}

func (c *mqttConn) publish(ctx context.Context, envelope []byte) error {
	return c.write(ctx, &packets.PublishPacket{
		FixedHeader: packets.FixedHeader{MessageType: packets.Publish},
		TopicName:   c.topic,
		Payload:     envelope,
	})
}

func (c *mqttConn) ping(ctx context.Context) error {
	if err := c.write(ctx, packets.NewControlPacket(packets.Pingreq)); err != nil {
		return err
	}
	select {
	case <-c.pong:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// write sends a packet in one Write, so that two cannot interleave.
func (c *mqttConn) write(ctx context.Context, packet packets.ControlPacket) error {
	defer context.AfterFunc(ctx, c.close)()
	var whole bytes.Buffer
	if err := packet.Write(&whole); err != nil {
		return err
	}
	_, err := c.stream.Write(whole.Bytes())
	return err
}

func (c *mqttConn) close() { c.stream.close() }
