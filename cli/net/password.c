#include "cli/net/password.h"

#include "cli/common/message.h"
#include "formats/protocol/packet.h"

#include <stdlib.h>
#include <string.h>

const char *password_from_options(const arguments_t *arguments)
{
    const char *given = option_text(arguments, "password");
    const char *password = given != NULL ? given : getenv("CHICANE_PASSWORD");
    /* An unset variable in a script must not leave a server open. */
    if (given != NULL && *given == '\0')
        message_wrong_usage("--password is empty");
    if (password != NULL && strlen(password) > MAX_PASSWORD_BYTES)
        message_wrong_usage("the password is longer than the limit of %d bytes",
                            MAX_PASSWORD_BYTES);
    return password != NULL && *password != '\0' ? password : NULL;
}
