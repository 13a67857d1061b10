-- While on, colours the statements of the method at the cursor by their intent.
local api = vim.api
local server = require('cleave.server')

local M = {}

local BACKGROUNDS = {
  dark = { '#1c3140', '#3a2f16', '#14372d', '#3a2536', '#2c2848', '#3f2320' },
  light = { '#c2d6e6', '#e6d7b6', '#bfdad3', '#e2ccdd', '#d0cbe9', '#e6c7c4' },
}

local namespace = api.nvim_create_namespace('cleave.intents')
local group ---@type integer?

local function define_colours()
  for index, colour in ipairs(BACKGROUNDS[vim.o.background]) do
    api.nvim_set_hl(0, 'CleaveIntentDefault' .. index, { bg = colour, ctermfg = index })
    api.nvim_set_hl(0, 'CleaveIntent' .. index, { link = 'CleaveIntentDefault' .. index, default = true })
  end
end

local function decorate(buffer, intents)
  api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for index, intent in ipairs(intents) do
    for _, range in ipairs(intent.ranges) do
      api.nvim_buf_set_extmark(buffer, namespace, range.start.line, 0, {
        end_row = range['end'].line,
        line_hl_group = 'CleaveIntent' .. (index - 1) % #BACKGROUNDS.dark + 1,
        virt_text = { { '  ' .. intent.name, 'Comment' } },
        hl_mode = 'combine',
      })
    end
  end
end

local function paint()
  local buffer, tick = api.nvim_get_current_buf(), vim.b.changedtick
  if server.client(buffer) then
    server.request(buffer, 'cleave/intents', nil, function(intents)
      if group and vim.b[buffer].changedtick == tick then
        decorate(buffer, intents)
      end
    end)
  end
end

function M.toggle()
  if group then
    api.nvim_del_augroup_by_id(group)
    group = nil
    for _, buffer in ipairs(api.nvim_list_bufs()) do
      decorate(buffer, {})
    end
    return
  end
  group = api.nvim_create_augroup('cleave.intents', {})
  local moves = { 'CursorMoved', 'TextChanged', 'InsertLeave', 'LspAttach' }
  api.nvim_create_autocmd(moves, { group = group, callback = paint })
  api.nvim_create_autocmd('ColorScheme', { group = group, callback = define_colours })
  api.nvim_create_autocmd('OptionSet', { group = group, pattern = 'background', callback = define_colours })
  define_colours()
  paint()
end

return M
