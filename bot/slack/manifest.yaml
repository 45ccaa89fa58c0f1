# At https://api.slack.com/apps choose Create New App, then From a manifest, and paste this.
display_information:
  name: tutorgate
  description: An AI tutor for maths and science that helps you work it out.
features:
  bot_user:
    display_name: tutorgate
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
    - command: /tutor
      description: Start a problem, or see your progress
      usage_hint: help | homework | progress | problem ID | practice | forget
      should_escape: false
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - reactions:write
      - users:read
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - message.channels
      - message.groups
      - message.im
