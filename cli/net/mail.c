#include "cli/net/mail.h"

void mail_send(const mail_t *mail, int32_t peer, channel_t *channel, const packet_t *packet)
{
    const bool is_reliable = packet_is_reliable(packet->kind);
    bytes_t plain = {0};
    bytes_t sealed = {0};
    packet_write(&plain, packet);
    if (channel != NULL)
        channel_seal(channel, &sealed, &plain, is_reliable);
    mail->send(mail->context, peer, channel != NULL ? &sealed : &plain, is_reliable);
    bytes_free(&plain);
    bytes_free(&sealed);
}
